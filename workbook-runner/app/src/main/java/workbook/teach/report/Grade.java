package workbook.teach.report;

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
    List<Entry> entries,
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
  public record Entry(String exercise, String file, String key, CheckResult marking) {
    public Entry {
      String printed = marking.printed();
      if (printed.length() > MAX_PRINTED_CHARS + 1) {
        marking =
            new CheckResult(
                marking.marks(), printed.substring(0, MAX_PRINTED_CHARS) + "…", marking.kept());
      }
    }

    /** Each test with its points, and under a failed one what went wrong. */
    String details() {
      StringBuilder text = new StringBuilder();
      Mistake told = null;
      for (CheckResult.Mark mark : marking.marks()) {
        Mistake mistake = mark.mistake();
        text.append(
            (mistake == null ? "✓ " + mark.points() : "✗ 0")
                + "/"
                + mark.points()
                + " "
                + mark.title()
                + "\n");
        if (mistake != null && !mistake.equals(told)) {
          String place = mistake.line() > 0 ? file + ":" + mistake.line() + "\n" : "";
          text.append((place + mistake.text()).indent(4));
          told = mistake;
        }
      }
      return Console.printable(
          text
              + (marking.printed().isEmpty()
                  ? ""
                  : "You printed:\n" + marking.printed().indent(4)));
    }
  }

  public int score() {
    return entries.stream().mapToInt(entry -> entry.marking().score()).sum();
  }

  public int maxScore() {
    return entries.stream().mapToInt(entry -> entry.marking().maxScore()).sum();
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
