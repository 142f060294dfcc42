package workbook.observe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** A place in a named matrix of races, and how the race there ended. */
public record MatrixCell(String matrix, String row, String column, String result) {
  /** The cell that an event records, if it is of that kind. */
  public static Optional<MatrixCell> in(Event event) {
    try {
      return event.kind() == Event.Kind.CELL
          ? Optional.of(Json.read(event.detail(), MatrixCell.class))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
