package workbook.run.checkers;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import workbook.check.StaleHandle;
import workbook.races.CommitFault;
import workbook.races.engine.PendingStep;
import workbook.races.engine.StepListener;
import workbook.races.engine.StepResult;
import workbook.run.workers.WorkerJShell;
import workbook.wire.Request;
import workbook.wire.StaleTableReference;
import workbook.wire.ValueCodec;

/** Makes one test's calls of the answer, and takes each of its steps past the test's hooks. */
final class AnswerCaller {
  private final LoadedAnswer answer;
  private final Path scratch;
  private final CheckerCatalog catalog;
  private final CommitHooks hooks;
  private final ValueCodec values;
  private final UnseenCommitDetector unseen;
  private boolean objectStore;
  private boolean called;
  private int commitLine;

  AnswerCaller(LoadedAnswer answer, Path scratch, CheckerCatalog catalog, CommitHooks hooks) {
    this.answer = answer;
    this.scratch = scratch;
    this.catalog = catalog;
    this.hooks = hooks;
    this.values = new ValueCodec(catalog);
    this.unseen = new UnseenCommitDetector(catalog.rows());
  }

  Request.Call request(String method, @Nullable Object[] arguments, boolean seesOpens) {
    List<JsonNode> encoded =
        Arrays.stream(arguments)
            .map(
                argument ->
                    values.encode(
                        argument instanceof StaleHandle stale
                            ? new StaleTableReference(stale.table(), stale.metadataFile())
                            : argument))
            .toList();
    return new Request.Call(scratch.toString(), method, encoded, seesOpens, objectStore);
  }

  /** With an explorer, it decides on each step before the hooks do. */
  @Nullable Object call(Request.Call request, @Nullable StepListener explorer) {
    called = true;
    commitLine = 0;
    StepHandler steps = new StepHandler(explorer);
    steps.acceptPointers();
    JsonNode result;
    try {
      result = answer.call(request, steps);
    } finally {
      catalog.requireOwnDatabase();
      steps.requireNoUnseenCommit();
    }
    return values.decode(result);
  }

  private final class StepHandler implements WorkerJShell.Steps {
    private final @Nullable StepListener explorer;
    private final boolean guarded;
    private boolean swapping;
    private boolean answerHasMove = true;

    StepHandler(@Nullable StepListener explorer) {
      this.explorer = explorer;
      this.guarded = (explorer != null || hooks.everArmed()) && catalog.isOpen();
    }

    @Override
    public @Nullable CommitFault before(PendingStep step) {
      swapping = step.kind() == PendingStep.Kind.SWAP;
      if (!swapping && explorer == null) {
        return null;
      }
      requireNoUnseenCommit();
      answerHasMove = false;
      CommitFault fault = explorer == null ? null : explorer.before(withFileName(step));
      if (swapping) {
        commitLine = lineOf(step);
        requireAnEnd();
        CommitFault own = hooks.beforeSwap();
        fault = own == null ? fault : own;
      } else {
        acceptPointers();
      }
      return fault;
    }

    @Override
    public @Nullable CommitFault after(StepResult result) {
      if (explorer != null) {
        explorer.after(result);
      }
      if (!swapping) {
        return null;
      }
      swapping = false;
      CommitFault late = hooks.afterSwap(result);
      acceptPointers();
      return late;
    }

    private void requireAnEnd() {
      if (hooks.countAttempt()) {
        throw new KnownMistake(
            new Mistake(
                "endless-retry",
                commitLine,
                "Does each attempt start from a reloaded table? And does the loop ever give up?",
                "Your answer tried to commit "
                    + CommitHooks.MAX_ATTEMPTS
                    + " times, and was stopped."));
      }
    }

    void acceptPointers() {
      answerHasMove = true;
      if (guarded) {
        unseen.acceptPointers();
      }
    }

    void requireNoUnseenCommit() {
      if (guarded && answerHasMove) {
        unseen.movedTable().ifPresent(this::refuseOwnConnection);
      }
    }

    private void refuseOwnConnection(String table) {
      throw new KnownMistake(
          new Mistake(
              "own-connection",
              answer.line(),
              "Use the catalog or the table that your method is given. This test brings in its rivals and faults there, and cannot judge a commit that goes round them.",
              "Your answer committed to " + table + " through a connection of its own."));
    }
  }

  /** The worker knows only the line. */
  private PendingStep withFileName(PendingStep step) {
    String place = lineOf(step) > 0 ? answer.fileName() + ":" + lineOf(step) : "";
    return new PendingStep(step.kind(), step.targets(), step.call(), place);
  }

  private static int lineOf(PendingStep step) {
    return step.place().matches("\\d{1,9}") ? Integer.parseInt(step.place()) : 0;
  }

  void listLikeAnObjectStore() {
    objectStore = true;
  }

  boolean hasCalled() {
    return called;
  }

  /** The line of the last call's last commit, or else that of its method. */
  int line() {
    return commitLine > 0 ? commitLine : answer.line();
  }
}
