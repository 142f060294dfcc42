package workbook.run.transcript;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import workbook.base.WorkbookException;
import workbook.course.Block;
import workbook.course.Script;
import workbook.record.Event;
import workbook.record.Grid;
import workbook.record.RecordedSchedules;
import workbook.record.ScanPlan;
import workbook.record.TableState;
import workbook.record.TextDiagrams;

/** What a {@code picture::} line shows, chosen from the run as it stood at that line. */
public sealed interface PictureContent {
  /** The picture as text, for a terminal or a reader who cannot see it. */
  String text();

  /** A table as the step of this name and title left it. */
  record TableAfterStep(String step, String title, TableState state) {}

  /** The table at the end of each step that changed it, oldest first. */
  record Tree(List<TableAfterStep> steps) implements PictureContent {
    @Override
    public String text() {
      return TextDiagrams.tree(steps.get(steps.size() - 1).state());
    }
  }

  record History(TableState state) implements PictureContent {
    @Override
    public String text() {
      return TextDiagrams.history(state);
    }
  }

  record Plan(ScanPlan plan) implements PictureContent {
    @Override
    public String text() {
      return TextDiagrams.plan(plan);
    }
  }

  record Race(List<Event> events) implements PictureContent {
    @Override
    public String text() {
      return TextDiagrams.race(events);
    }
  }

  /** Races in rows and columns, which stand in the order of their first cells. */
  record Matrix(List<Cell> cells) implements PictureContent {
    /** How one race ended, and its loads, commits and notes. */
    public record Cell(String row, String column, String result, List<Event> events) {}

    public List<String> rows() {
      return cells.stream().map(Cell::row).distinct().toList();
    }

    public List<String> columns() {
      return cells.stream().map(Cell::column).distinct().toList();
    }

    /** The cell that was recorded last at this place, if any was. */
    public Optional<Cell> at(String row, String column) {
      return cells.stream()
          .filter(cell -> cell.row().equals(row) && cell.column().equals(column))
          .reduce((earlier, later) -> later);
    }

    @Override
    public String text() {
      List<String> headers = new ArrayList<>(List.of(""));
      headers.addAll(columns());
      List<List<String>> lines = new ArrayList<>();
      for (String row : rows()) {
        List<String> line = new ArrayList<>(List.of(row));
        columns().forEach(column -> line.add(at(row, column).map(Cell::result).orElse("")));
        lines.add(line);
      }
      return Grid.of(headers, lines).text();
    }
  }

  /** The schedules that an explorer tried, those with the fewest disturbances first. */
  record Schedules(List<RecordedSchedules.Run> runs) implements PictureContent {
    /** The jobs and the rival, in the order of their first steps. */
    public List<String> actors() {
      return runs.stream()
          .flatMap(run -> run.moves().stream())
          .map(RecordedSchedules.Move::actor)
          .distinct()
          .toList();
    }

    @Override
    public String text() {
      return ScheduleOrders.text(this);
    }
  }

  /** Fails, naming the line, if the run has nothing for the picture to show. */
  static PictureContent of(
      Script script, Script.Step step, Block.Picture picture, Transcript whole) {
    int cells = (int) step.code().stream().filter(code -> code.line() < picture.line()).count();
    Transcript run = whole.upTo(step.name(), cells);
    Function<String, WorkbookException> error =
        cause -> WorkbookException.failed(script.source().report(picture.line(), cause));
    return switch (picture.kind()) {
      case TREE -> tree(table(picture, run, error).table(), script, run);
      case HISTORY -> new History(table(picture, run, error));
      case RACE ->
          new Race(events(picture.attribute("from").orElse(step.name()), picture, run, error));
      case MATRIX -> matrix(picture, run, error);
      case SCHEDULES -> schedules(picture, run, error);
      case PLAN ->
          run.steps().stream()
              .flatMap(done -> done.events().stream())
              .flatMap(event -> ScanPlan.in(event).stream())
              .reduce((earlier, later) -> later)
              .map(Plan::new)
              .orElseThrow(
                  () ->
                      error.apply(
                          "There is no scan to draw here. Call Show.plan(scan) before this line."));
    };
  }

  /** A table that was dropped and made again starts anew. */
  private static Tree tree(String table, Script script, Transcript run) {
    Map<String, TableAfterStep> lastOfStep = new LinkedHashMap<>();
    for (Script.Step step : script.steps()) {
      for (Transcript.Cell cell :
          run.step(step.name()).map(Transcript.Step::cells).orElse(List.of())) {
        if (cell.dropped().contains(table)) {
          lastOfStep.clear();
        }
        cell.changed().stream()
            .filter(state -> state.table().equals(table))
            .forEach(
                state ->
                    lastOfStep.put(
                        step.name(), new TableAfterStep(step.name(), step.title(), state)));
      }
    }
    return new Tree(List.copyOf(lastOfStep.values()));
  }

  private static Matrix matrix(
      Block.Picture picture, Transcript run, Function<String, WorkbookException> error) {
    Map<String, List<Matrix.Cell>> matrices =
        RaceMatrices.in(run.steps().stream().flatMap(step -> step.events().stream()).toList());
    List<Matrix.Cell> cells = matrices.get(picture.attribute("name").orElse(""));
    if (cells == null) {
      throw error.apply(
          "There is no such matrix to draw here. Record its cells with Scratch.cell, and give its"
              + " name=NAME. So far there are "
              + matrices.keySet()
              + ".");
    }
    return new Matrix(cells);
  }

  private static Schedules schedules(
      Block.Picture picture, Transcript run, Function<String, WorkbookException> error) {
    Map<String, Schedules> recorded = new LinkedHashMap<>();
    run.steps().stream()
        .flatMap(step -> step.events().stream())
        .flatMap(event -> RecordedSchedules.in(event).stream())
        .forEach(found -> recorded.put(found.name(), new Schedules(found.runs())));
    Schedules schedules = recorded.get(picture.attribute("name").orElse(""));
    if (schedules == null) {
      throw error.apply(
          "There are no such schedules to draw here. Record them with Scratch.schedules, and give"
              + " their name=NAME. So far there are "
              + recorded.keySet()
              + ".");
    }
    return schedules;
  }

  private static TableState table(
      Block.Picture picture, Transcript run, Function<String, WorkbookException> error) {
    Map<String, TableState> tables = run.tables();
    return tables.values().stream()
        .filter(state -> picture.attribute("table").map(state.table()::equals).orElse(true))
        .reduce((earlier, later) -> later)
        .orElseThrow(
            () ->
                error.apply(
                    "There is no such table to draw here. The catalog holds "
                        + tables.keySet()
                        + "."));
  }

  private static List<Event> events(
      String from,
      Block.Picture picture,
      Transcript run,
      Function<String, WorkbookException> error) {
    List<Event> events =
        run.steps().stream()
            .dropWhile(step -> !step.name().equals(from))
            .flatMap(step -> step.events().stream())
            .filter(TextDiagrams::isRaceEvent)
            .filter(
                e ->
                    e.table().isEmpty()
                        || picture.attribute("table").map(e.table()::equals).orElse(true))
            .toList();
    if (events.isEmpty()) {
      throw error.apply(
          "No table was loaded or committed from step '"
              + from
              + "' to here. Name an earlier step with from=STEP.");
    }
    return events;
  }
}
