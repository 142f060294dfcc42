package workbook.teach.report;

import java.util.regex.Pattern;
import workbook.base.Console;

/** A submission's {@code feedback.md}, for the student. */
final class FeedbackMarkdown {
  private FeedbackMarkdown() {}

  static String of(Grade grade) {
    StringBuilder text =
        new StringBuilder(
            "# "
                + span(grade.name())
                + ": "
                + grade.headline()
                + "\n\n"
                + grade.conditions()
                + "\n");
    if (!grade.notes().isEmpty()) {
      text.append("\n" + fenced(String.join("\n", grade.notes())));
    }
    if (grade.status() != Grade.Status.GRADED) {
      return text.toString();
    }
    text.append("\n| Exercise | Points |\n|---|---|\n");
    for (Grade.ExerciseGrade entry : grade.entries()) {
      text.append(
          "| "
              + (entry.result().passed() ? "✓ " : "✗ ")
              + entry.exercise()
              + " | "
              + points(entry)
              + " |\n");
    }
    for (Grade.ExerciseGrade entry : grade.entries()) {
      text.append(
          "\n## " + entry.exercise() + ": " + points(entry) + "\n\n" + fenced(entry.details()));
    }
    return text.toString();
  }

  private static String points(Grade.ExerciseGrade entry) {
    return entry.result().score() + " of " + entry.result().maxScore();
  }

  private static String span(String text) {
    String fence = fence(text, 1);
    return fence + " " + Console.printable(text) + " " + fence;
  }

  private static String fenced(String text) {
    String fence = fence(text, 3);
    return fence + "text\n" + Console.printable(text).stripTrailing() + "\n" + fence + "\n";
  }

  /** Longer than any run of backticks in the text, so that the text cannot end it. */
  private static String fence(String text, int least) {
    int longest =
        Pattern.compile("`+")
            .matcher(text)
            .results()
            .mapToInt(run -> run.group().length())
            .max()
            .orElse(0);
    return "`".repeat(Math.max(least, longest + 1));
  }
}
