package workbook.run.checkers;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.exceptions.NotFoundException;
import org.assertj.core.description.Description;
import org.jspecify.annotations.Nullable;
import workbook.base.WorkbookException;
import workbook.check.Answer;
import workbook.check.Fault;
import workbook.kit.Hook;
import workbook.run.workers.ScriptFailure;
import workbook.wire.Reply;
import workbook.wire.Request;
import workbook.wire.ScriptProblem;
import workbook.wire.ValueCodec;

/** An answer as one test sees it: with that test's catalog, rivals and faults. */
final class AnswerUnderTest implements Answer {
  /** More than any sensible loop makes, and reached long before the time limit. */
  private static final int MAX_ATTEMPTS = 150;

  private final LoadedAnswer answer;
  private final Path scratch;
  private final CheckerCatalog catalog;
  private final ValueCodec values;
  private final Map<Integer, Fault> faults = new HashMap<>();
  private final Map<String, String> diagnoses = new HashMap<>();
  private Armed before = new Armed(0, 0, n -> {});
  private Armed after = before;
  private int attempts;
  private int commits;
  private int commitLine;
  private boolean called;

  private record Armed(int skip, int times, Hook hook) {
    void fire(int count) {
      try {
        if (count - skip <= times) {
          hook.run(count - skip);
        }
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** Ends a test with a mistake that is already understood. */
  private static final class Found extends AssertionError {
    private static final long serialVersionUID = 1L;
    private final transient Mistake mistake;

    Found(Mistake mistake) {
      super(mistake.text());
      this.mistake = mistake;
    }
  }

  AnswerUnderTest(LoadedAnswer answer, Path scratch, CheckerCatalog catalog) {
    this.answer = answer;
    this.scratch = scratch;
    this.catalog = catalog;
    this.values = new ValueCodec(catalog);
  }

  @Override
  public @Nullable Object call(String method, @Nullable Object... arguments) {
    try {
      return invoke(method, arguments);
    } catch (ScriptFailure e) {
      throw found(e.problem());
    }
  }

  @Override
  public <T> T call(Class<T> type, String method, @Nullable Object... arguments) {
    Object result = call(method, arguments);
    if (result == null || !type.isInstance(result)) {
      String actual =
          result == null ? "null" : "a value of type " + result.getClass().getSimpleName();
      String facts =
          method
              + " returned "
              + actual
              + ", where one of type "
              + type.getSimpleName()
              + " was expected.";
      throw new Found(new Mistake("wrong-result", answer.line(), "", facts));
    }
    return type.cast(result);
  }

  @Override
  public boolean callThrows(
      Class<? extends Throwable> allowed, String method, @Nullable Object... arguments) {
    try {
      invoke(method, arguments);
      return false;
    } catch (ScriptFailure e) {
      // Only an exception from the method itself counts, and none from loading the script.
      if (answer.isLoaded() && e.problem().types().contains(allowed.getName())) {
        return true;
      }
      throw found(e.problem());
    }
  }

  private @Nullable Object invoke(String method, @Nullable Object[] arguments) {
    List<JsonNode> encoded = Arrays.stream(arguments).map(values::encode).toList();
    called = true;
    commitLine = 0;
    JsonNode result =
        answer.call(new Request.Call(scratch.toString(), method, encoded), this::atSwap);
    catalog.requireOwnDatabase();
    return values.decode(result);
  }

  private Request.Resume atSwap(Reply.Swap swap) {
    commitLine = swap.line();
    if (swap.done()) {
      after.fire(++commits);
    } else if (++attempts > MAX_ATTEMPTS) {
      throw new Found(
          new Mistake(
              "endless-retry",
              commitLine,
              "Does each attempt start from a reloaded table? And does the loop ever give up?",
              "Your answer tried to commit " + MAX_ATTEMPTS + " times, and was stopped."));
    } else {
      before.fire(attempts);
    }
    Fault fault = faults.get(attempts);
    return new Request.Resume(
        fault != null && swap.done() == (fault == Fault.REPLY_LOST) ? fault.name() : null);
  }

  private Found found(ScriptProblem problem) {
    return new Found(
        problem.types().stream()
            .filter(type -> answer.isLoaded() && diagnoses.containsKey(type))
            .findFirst()
            .map(
                type ->
                    Mistake.described(diagnoses.getOrDefault(type, ""), problem.line())
                        .withFacts(problem.message()))
            .orElse(Mistake.of(problem)));
  }

  /** What the student is to be told of a failure, or nothing if it came before their code ran. */
  Optional<Mistake> explain(Throwable failure) {
    int line = commitLine > 0 ? commitLine : answer.line();
    if (failure instanceof Found known) {
      return Optional.of(known.mistake);
    } else if (!called || failure instanceof WorkbookException) {
      return Optional.empty();
    } else if (failure instanceof AssertionError assertion) {
      return Optional.of(Mistake.of(assertion, line));
    }
    // The checker's own reads failed, on tables that were whole before the call.
    boolean telling =
        failure.getClass().getName().startsWith("org.apache.iceberg")
            || failure instanceof NotFoundException;
    return Optional.of(
        new Mistake(
            "damaged-table",
            line,
            "Change a table only through Iceberg's commits, and leave its files where they are.",
            "After your answer ran, the table could not be read as expected"
                + (telling ? ": " + failure.getMessage() : ".")));
  }

  @Override
  public void ifItThrows(Class<? extends Throwable> type, Description diagnosis) {
    diagnoses.put(type.getName(), diagnosis.value());
  }

  @Override
  public void beforeCommits(int times, Hook hook) {
    before = new Armed(attempts, times, hook);
  }

  @Override
  public void afterCommits(int times, Hook hook) {
    after = new Armed(commits, times, hook);
  }

  @Override
  public void failAttempt(int n, Fault fault) {
    faults.put(n, fault);
  }

  @Override
  public int attempts() {
    return attempts;
  }

  @Override
  public int commits() {
    return commits;
  }
}
