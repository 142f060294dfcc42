package workbook.verify;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import workbook.base.AtomicFiles;
import workbook.base.Console;
import workbook.base.ExitCode;
import workbook.base.Install;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;
import workbook.checking.Checker;
import workbook.checking.CheckerCompiler;
import workbook.checking.CheckerReport;
import workbook.checking.FinishedLesson;
import workbook.course.Block;
import workbook.course.LessonFolder;
import workbook.course.Script;
import workbook.engine.Limits;
import workbook.engine.ScriptFailure;
import workbook.engine.WorkerCommand;
import workbook.engine.WorkerSlot;
import workbook.lab.Outfitter;
import workbook.transcript.LiveLesson;
import workbook.transcript.RecordedOutput;
import workbook.transcript.Subject;
import workbook.transcript.Transcript;

/** Verifies one lesson: its script, then its checker, then its recorded output. */
final class LessonVerifier {
  private final Install install;
  private final Verification.Settings settings;
  private final CheckerCompiler compiler;
  private final TranscriptCache cache;
  private final Console console;

  LessonVerifier(Install install, Verification.Settings settings, Console console) {
    this.install = install;
    this.settings = settings;
    this.compiler = new CheckerCompiler(install);
    this.cache = new TranscriptCache(install, settings.limits());
    this.console = console;
  }

  Verdict verify(LessonFolder lesson, WorkerSlot slot, boolean runLabs) {
    try {
      Map<String, String> inputs = lesson.inputs();
      Script script = lesson.script(settings.limits().scriptBytes());
      if (lesson.isLab() && !runLabs) {
        Transcript trace =
            Trace.current(lesson).orElseThrow(() -> WorkbookException.failed(Trace.stale(lesson)));
        return compare(lesson, script, trace, Verdict.Verified.NOT_RERUN);
      }
      Optional<Transcript> cached =
          settings.useCache() && !settings.keep() ? cache.find(lesson) : Optional.empty();
      Transcript transcript =
          cached.orElseGet(
              () -> lesson.isLab() ? runLab(lesson, script) : runAndCheck(lesson, script, slot));
      // A lesson that was edited while it ran is not known to pass as it stands now.
      if (cached.isEmpty() && inputs.equals(transcript.inputs())) {
        cache.put(transcript);
      }
      if (lesson.isLab() && settings.update()) {
        Trace.write(lesson, transcript);
      } else if (lesson.isLab() && Trace.current(lesson).isEmpty()) {
        return new Verdict.Failed(lesson, Trace.stale(lesson));
      }
      return compare(lesson, script, transcript, cached.isPresent() ? "cached" : "");
    } catch (WorkbookException e) {
      if (e.code() == ExitCode.BROKEN) {
        throw e;
      }
      return new Verdict.Failed(lesson, e.getMessage());
    }
  }

  private Transcript runLab(LessonFolder lab, Script script) {
    WorkerCommand command =
        new WorkerCommand(
            install,
            settings.limitsOf().apply(lab).heapMebibytes(),
            null,
            new Outfitter(install, console).equip(lab));
    try (WorkerSlot own = new WorkerSlot(command, settings.keep())) {
      return runAndCheck(lab, script, own);
    }
  }

  private Transcript runAndCheck(LessonFolder lesson, Script script, WorkerSlot slot) {
    console.progress("Running " + lesson.name() + " …");
    slot.startAhead();
    Checker checker = compiler.compile(lesson.folder(), lesson.path(), lesson.id());
    Limits limits = settings.limitsOf().apply(lesson);
    try (LiveLesson live = new LiveLesson(lesson, slot, limits, false)) {
      if (slot.keepsScratch()) {
        console.progress(
            "The catalog and warehouse of " + lesson.name() + " are kept in " + live.scratch());
      }
      live.runAll(script);
      Transcript transcript = live.transcript(script);
      CheckerReport report = FinishedLesson.check(checker, live, script, limits);
      if (!report.passed()) {
        throw WorkbookException.failed(describe(checker, report));
      }
      requirePictures(script, transcript);
      return transcript;
    } catch (ScriptFailure e) {
      throw WorkbookException.failed(
          script.source().report(e.problem().line(), e.problem().message()));
    }
  }

  private static void requirePictures(Script script, Transcript transcript) {
    for (Script.Step step : script.steps()) {
      for (Block block : step.blocks()) {
        if (block instanceof Block.Picture picture) {
          Subject.of(script, step, picture, transcript);
        }
      }
    }
  }

  private static String describe(Checker checker, CheckerReport report) {
    if (!report.faults().isEmpty()) {
      return String.join("\n", report.faults());
    }
    List<String> failures = new ArrayList<>();
    for (CheckerReport.Result result : report.results()) {
      if (result.failure() != null) {
        failures.add(
            "Checker failed: "
                + result.title()
                + ", at "
                + CheckerReport.describe(checker, result.failure()));
      }
    }
    return String.join("\n", failures);
  }

  private Verdict compare(LessonFolder lesson, Script script, Transcript transcript, String note) {
    String actual = RecordedOutput.of(transcript);
    String file = lesson.path() + "/output.txt";
    String mend = "./workbook verify --update " + lesson.id();
    boolean exists = Files.isRegularFile(lesson.outputFile());
    String drift = RecordedOutput.drift(exists ? recorded(lesson) : "", actual);
    if (drift.isEmpty()) {
      return new Verdict.Verified(lesson, script, transcript, note);
    } else if (settings.update()) {
      AtomicFiles.write(lesson.outputFile(), actual);
      return new Verdict.Verified(lesson, script, transcript, "output recorded");
    }
    return new Verdict.Failed(
        lesson,
        exists
            ? "The output differs from "
                + file
                + " (- recorded, + this run):\n"
                + drift
                + "If this run is right, record it with: "
                + mend
            : file + " is missing. Record it with: " + mend);
  }

  private static String recorded(LessonFolder lesson) {
    try {
      return TextFiles.read(lesson.outputFile());
    } catch (WorkbookException e) {
      if (e.code() == ExitCode.BROKEN) {
        throw e;
      }
      // Not text any more. It differs from every output, and --update replaces it.
      return "";
    }
  }
}
