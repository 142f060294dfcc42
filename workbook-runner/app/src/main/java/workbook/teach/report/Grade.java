package workbook.teach.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Locale;
import workbook.base.Console;
import workbook.run.checkers.CheckResult;
import workbook.run.checkers.Mistake;

/**
 * One submission's result, from which every report is written.
 *
 * @param notes what the instructor should know, in whole sentences
 */
public record Grade(
    String name,
    Status status,
    List<ExerciseGrade> entries,
    List<String> notes,
    long seed,
    String sandbox,
    double seconds) {
  private static final int MAX_PRINTED_CHARS = 4000;

  /** Only {@code UNGRADED} has no score: the grader failed, which says nothing of the student. */
  public enum Status {
    GRADED,
    UNREADABLE,
    ABSENT,
    UNGRADED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One exercise.
   *
   * @param file the answer's file as it was sent, or empty
   * @param key a hash of all that these marks depend on, or empty if a rerun should redo them
   */
  public record ExerciseGrade(
      String exercise, String file, String key, @JsonProperty("marking") CheckResult result) {
    public ExerciseGrade {
      String printed = result.printed();
      if (printed.length() > MAX_PRINTED_CHARS + 1) {
        result =
            new CheckResult(
                result.marks(), printed.substring(0, MAX_PRINTED_CHARS) + "…", result.kept());
      }
    }

    /** Each test with its points, and under a failed one what went wrong. */
    String details() {
      StringBuilder text = new StringBuilder();
      Mistake lastShown = null;
      for (CheckResult.Mark mark : result.marks()) {
        Mistake mistake = mark.mistake();
        text.append(
            (mistake == null ? "✓ " + mark.points() : "✗ 0")
                + "/"
                + mark.points()
                + " "
                + mark.title()
                + "\n");
        mark.coverage().notes().forEach(note -> text.append(note.indent(4)));
        if (mistake != null && !mistake.equals(lastShown)) {
          String place = mistake.line() > 0 ? file + ":" + mistake.line() + "\n" : "";
          text.append((place + mistake.text()).indent(4));
          lastShown = mistake;
        }
      }
      return Console.printable(
          text + (result.printed().isEmpty() ? "" : "You printed:\n" + result.printed().indent(4)));
    }
  }

  public int score() {
    return entries.stream().mapToInt(entry -> entry.result().score()).sum();
  }

  public int maxScore() {
    return entries.stream().mapToInt(entry -> entry.result().maxScore()).sum();
  }

  public String note() {
    return Console.printable(String.join(" ", notes)).replaceAll("\\s+", " ");
  }

  public String headline() {
    return status == Status.UNGRADED
        ? "not graded"
        : score() + " of " + Console.count(maxScore(), "point");
  }

  String conditions() {
    return "Seed " + seed + ". Sandbox: " + sandbox + ".";
  }
}
