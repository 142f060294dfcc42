package workbook.record;

import java.util.Optional;

/** A place in a named matrix of races, and how the race there ended. */
public record MatrixCell(String matrix, String row, String column, String result) {
  /** The cell that an event records, if it is of that kind. */
  public static Optional<MatrixCell> in(Event event) {
    return event.detailAs(Event.Kind.CELL, MatrixCell.class);
  }
}
