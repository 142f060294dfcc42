package workbook.run.checkers;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a test that passed really tried.
 *
 * @param schedules how many the explorer ran
 * @param notes each says that a rival or a fault of the test never came into play
 */
public record TestCoverage(int schedules, List<String> notes) {
  static final TestCoverage NONE = new TestCoverage(0, List.of());

  TestCoverage plus(TestCoverage other) {
    return new TestCoverage(
        schedules + other.schedules,
        Stream.concat(notes.stream(), other.notes.stream()).distinct().toList());
  }
}
