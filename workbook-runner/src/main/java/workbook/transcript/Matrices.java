package workbook.transcript;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import workbook.observe.Event;
import workbook.observe.MatrixCell;
import workbook.observe.Sketch;

/** Gathers the cells that a run recorded, each with the race behind it. */
final class Matrices {
  private Matrices() {}

  /** The cells of each matrix, by its name, in the order of recording. */
  static Map<String, List<Subject.Matrix.Cell>> in(List<Event> events) {
    Map<String, List<Subject.Matrix.Cell>> matrices = new LinkedHashMap<>();
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      if (event.kind() == Event.Kind.CELL) {
        MatrixCell cell = MatrixCell.in(event).orElseThrow();
        List<Event> race = race(event.table(), events.subList(0, i));
        matrices
            .computeIfAbsent(cell.matrix(), unused -> new ArrayList<>())
            .add(new Subject.Matrix.Cell(cell.row(), cell.column(), cell.result(), race));
      }
    }
    return matrices;
  }

  /** A note names no table, so it belongs to the race that had begun when it was made. */
  private static List<Event> race(String table, List<Event> before) {
    return before.stream()
        .dropWhile(event -> !event.table().equals(table))
        .filter(Sketch::partOfARace)
        .filter(event -> event.table().isEmpty() || event.table().equals(table))
        .toList();
  }
}
