package workbook.study.progress;

import static java.util.Objects.requireNonNull;

import workbook.base.Hash;
import workbook.course.Exercise;
import workbook.course.Source;

/** Which answer passed which checker, as a hash of the text of each. */
public record PassRecord(String answer, String checker) {
  public PassRecord {
    requireNonNull(answer);
    requireNonNull(checker);
  }

  static PassRecord of(Exercise exercise, Source answer) {
    return new PassRecord(Hash.of(answer.text()), exercise.checkerHash());
  }
}
