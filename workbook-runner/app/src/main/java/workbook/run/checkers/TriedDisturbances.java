package workbook.run.checkers;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a test that passed really tried.
 *
 * @param schedules how many the explorer ran
 * @param notes each says that a rival or a fault of the test never came into play
 */
public record TriedDisturbances(int schedules, List<String> notes) {
  static final TriedDisturbances NONE = new TriedDisturbances(0, List.of());

  TriedDisturbances plus(TriedDisturbances other) {
    return new TriedDisturbances(
        schedules + other.schedules,
        Stream.concat(notes.stream(), other.notes.stream()).distinct().toList());
  }
}
