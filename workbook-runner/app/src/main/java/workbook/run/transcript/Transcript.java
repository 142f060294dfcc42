package workbook.run.transcript;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import workbook.record.Event;
import workbook.record.TableState;

/**
 * What a lesson printed and did, with aliases for the values that differ in every run.
 *
 * @param inputs hashes of the files that the run depended on, by name
 */
public record Transcript(
    int format, String lesson, String iceberg, Map<String, String> inputs, List<Step> steps) {
  public static final int FORMAT = 1;

  /** One cell for each block of code in the script's step of this name. */
  public record Step(String name, List<Cell> cells) {
    public String output() {
      return cells.stream().map(Cell::output).collect(joining());
    }

    public List<Event> events() {
      return cells.stream().flatMap(cell -> cell.events().stream()).toList();
    }
  }

  /** What one block of code printed, and the tables that it changed or dropped. */
  public record Cell(
      String output, List<Event> events, List<TableState> changed, List<String> dropped) {}

  public Optional<Step> step(String name) {
    return steps.stream().filter(step -> step.name().equals(name)).findFirst();
  }

  /** The run as it stood after the first {@code cells} cells of a step. */
  public Transcript upTo(String stepName, int cells) {
    List<Step> done = new ArrayList<>();
    for (Step step : steps) {
      if (step.name().equals(stepName)) {
        done.add(new Step(stepName, step.cells().stream().limit(cells).toList()));
        break;
      }
      done.add(step);
    }
    return withSteps(done);
  }

  Transcript withSteps(List<Step> others) {
    return new Transcript(format, lesson, iceberg, inputs, others);
  }

  /** The tables at the end, by name. The one that changed last comes last. */
  public Map<String, TableState> tables() {
    Map<String, TableState> tables = new LinkedHashMap<>();
    for (Step step : steps) {
      for (Cell cell : step.cells()) {
        cell.dropped().forEach(tables::remove);
        for (TableState state : cell.changed()) {
          tables.remove(state.table());
          tables.put(state.table(), state);
        }
      }
    }
    return tables;
  }
}
