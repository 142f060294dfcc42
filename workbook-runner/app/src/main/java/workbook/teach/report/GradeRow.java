package workbook.teach.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** A line of {@code grades.csv}: all that is kept of a submission once its reports are written. */
public record GradeRow(
    String name,
    Grade.Status status,
    int score,
    int maxScore,
    String note,
    Map<String, Integer> scores) {
  public static GradeRow of(Grade grade) {
    return new GradeRow(
        grade.name(),
        grade.status(),
        grade.score(),
        grade.maxScore(),
        grade.note(),
        grade.entries().stream()
            .collect(
                Collectors.toMap(Grade.ExerciseGrade::exercise, entry -> entry.result().score())));
  }

  /** With a byte-order mark, without which Excel misreads accents. */
  static String csv(List<String> exercises, Collection<GradeRow> rows) {
    StringBuilder text = new StringBuilder("\uFEFF");
    try {
      CSVFormat.EXCEL.printRecord(
          text,
          Stream.concat(
                  Stream.of("name", "status", "score", "max_score", "note"), exercises.stream())
              .toArray());
      for (GradeRow row : rows.stream().sorted(Comparator.comparing(GradeRow::name)).toList()) {
        CSVFormat.EXCEL.printRecord(text, row.cells(exercises).toArray());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private List<Object> cells(List<String> exercises) {
    boolean scored = status != Grade.Status.UNGRADED;
    List<Object> cells =
        new ArrayList<>(
            List.of(
                escapeFormula(name),
                status.word(),
                scored ? score : "",
                scored ? maxScore : "",
                escapeFormula(note)));
    exercises.forEach(id -> cells.add(scored ? scores.getOrDefault(id, 0) : ""));
    return cells;
  }

  /**
   * An apostrophe keeps a spreadsheet from running text as a formula, also one that splits at ;.
   */
  private static String escapeFormula(String text) {
    return text.replaceAll("(^|;)(?=\\s*[=+\\-@])", "$1'");
  }
}
