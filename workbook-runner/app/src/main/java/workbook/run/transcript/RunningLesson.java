package workbook.run.transcript;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.iceberg.IcebergBuild;
import workbook.course.Block;
import workbook.course.LessonFolder;
import workbook.course.Script;
import workbook.record.Event;
import workbook.record.Json;
import workbook.run.workers.ScriptLimits;
import workbook.run.workers.TimeLimit;
import workbook.run.workers.WorkerJShell;
import workbook.run.workers.WorkerSlot;
import workbook.wire.Observation;
import workbook.wire.Request;

/** A lesson that is running in a worker, against its own new catalog, and the record so far. */
public final class RunningLesson implements AutoCloseable {
  private final LessonFolder lesson;
  private final WorkerSlot slot;
  private final Path scratch;
  private final WorkerJShell shell;
  private final Aliases aliases;
  private final UnaryOperator<String> hide;
  private final Map<String, List<Transcript.Cell>> cells = new LinkedHashMap<>();

  /** A {@code stoppable} lesson can end a snippet on request, and is for use at a terminal. */
  public RunningLesson(
      LessonFolder lesson, WorkerSlot slot, ScriptLimits limits, boolean stoppable) {
    this(lesson, slot, limits, stoppable, Map.of(), UnaryOperator.identity());
  }

  /** With more system properties for the script, and a way to hide the secrets among them. */
  public RunningLesson(
      LessonFolder lesson,
      WorkerSlot slot,
      ScriptLimits limits,
      boolean stoppable,
      Map<String, String> more,
      UnaryOperator<String> hide) {
    this.hide = hide;
    this.lesson = lesson;
    this.slot = slot;
    this.scratch = slot.newScratch();
    this.aliases = new Aliases(scratch);
    Map<String, String> properties = new LinkedHashMap<>(more);
    properties.put("workbook.scratch", scratch.toString());
    properties.put("workbook.data", lesson.folder().toString());
    this.shell =
        WorkerJShell.open(
            slot, new Request.Open(properties, stoppable), limits, new TimeLimit(limits.time()));
  }

  /** Runs a whole script. */
  public void runAll(Script script) {
    for (Script.Step step : script.steps()) {
      step.code().forEach(code -> run(step, code));
    }
    finish();
  }

  /** Runs one block, and returns its output with aliases. */
  public String run(Script.Step step, Block.Code code) {
    shell.ask(new Request.Eval(code.source(), code.line(), Request.Dialect.LESSON));
    Observation seen = observe();
    String output = aliases.applyToOutput(hide.apply(shell.takeOutput()), seen.events());
    output += output.isEmpty() || output.endsWith("\n") ? "" : "\n";
    List<Event> events =
        seen.events().stream()
            .filter(event -> event.kind() != Event.Kind.GRID && event.kind() != Event.Kind.ALIAS)
            .toList();
    cells
        .computeIfAbsent(step.name(), unused -> new ArrayList<>())
        .add(new Transcript.Cell(output, events, seen.changed(), seen.dropped()));
    return output;
  }

  /**
   * Keeps what ran since the last block out of the lesson's record and pictures. Returns what it
   * printed and nobody has taken, with the aliases that a picture would use.
   */
  public String excludeFromTranscript() {
    Observation seen = shell.ask(new Request.Observe(), Observation.class);
    aliases.learnExperiment(seen, Json.write(cells));
    Aliases more = aliases.copy(scratch);
    cells.values().stream()
        .flatMap(List::stream)
        .forEach(cell -> more.applyWithin(cell, Transcript.Cell.class));
    return more.applyToOutput(shell.takeOutput(), seen.events());
  }

  private Observation observe() {
    Observation seen = shell.ask(new Request.Observe(), Observation.class);
    aliases.learn(seen);
    return seen;
  }

  /** Fails if the script ends with a method that still uses an undeclared name. */
  public void finish() {
    shell.ask(new Request.Finish());
  }

  /** The record with real ids and locations in its events and tables, as checkers need them. */
  public Transcript unaliased(Script script) {
    List<Transcript.Step> steps =
        script.steps().stream()
            .map(
                step ->
                    new Transcript.Step(
                        step.name(), List.copyOf(cells.getOrDefault(step.name(), List.of()))))
            .toList();
    return new Transcript(
        Transcript.FORMAT, lesson.id(), IcebergBuild.version(), lesson.inputs(), steps);
  }

  /** The record so far. Numbers in outputs never depend on what else a transcript holds. */
  public Transcript transcript(Script script) {
    Aliases more = aliases.copy(scratch);
    Transcript raw = unaliased(script);
    return raw.withSteps(
        raw.steps().stream().map(step -> more.applyWithin(step, Transcript.Step.class)).toList());
  }

  public WorkerJShell shell() {
    return shell;
  }

  public Path scratch() {
    return scratch;
  }

  @Override
  public void close() {
    shell.close();
    slot.release(scratch);
  }
}
