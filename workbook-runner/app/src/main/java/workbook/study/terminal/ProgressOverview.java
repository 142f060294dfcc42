package workbook.study.terminal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import workbook.base.Console;
import workbook.base.Console.Style;
import workbook.course.Exercise;
import workbook.course.Exercises;
import workbook.course.LessonFolder;
import workbook.study.progress.NextSteps;
import workbook.study.progress.Progress;

/** How far a student has come. */
public final class ProgressOverview {
  private ProgressOverview() {}

  public static void print(Exercises exercises, Coach coach) {
    Console console = coach.screen().console();
    Progress progress = coach.work().progress();
    Optional<LessonFolder> current = new NextSteps(exercises, progress).lesson();
    List<LessonFolder> lessons = exercises.course().lessons();
    coach.screen().heading("Iceberg Workbook");
    for (LessonFolder lesson : lessons) {
      boolean read = progress.finished().contains(lesson.id());
      List<Exercise> own = exercises.after(lesson);
      long passed = passed(own, progress);
      boolean here = current.equals(Optional.of(lesson));
      // Only what they have touched, so that the next command stays on the screen.
      if (here || read || passed > 0 || progress.steps().containsKey(lesson.id())) {
        String mark =
            here
                ? console.paint(Style.ACCENT, "→")
                : read && passed == own.size() ? console.mark(true) : " ";
        String score = own.isEmpty() ? "" : passed + "/" + own.size() + " passed";
        console
            .out()
            .println(
                String.format(
                        Locale.ROOT,
                        "%s %2d  %-56s %s",
                        mark,
                        lesson.number(),
                        lesson.title(),
                        score)
                    .stripTrailing());
      }
    }
    long read =
        lessons.stream().filter(lesson -> progress.finished().contains(lesson.id())).count();
    console
        .out()
        .println(
            "\n"
                + read
                + " of "
                + Console.count(lessons.size(), "lesson")
                + " read, "
                + passed(exercises.all(), progress)
                + " of "
                + Console.count(exercises.all().size(), "exercise")
                + " passed. See all: "
                + coach.command("list")
                + "\n");
    coach.sayWhatIsNext(exercises);
  }

  private static long passed(List<Exercise> exercises, Progress progress) {
    return exercises.stream().filter(exercise -> progress.passed().contains(exercise.id())).count();
  }
}
