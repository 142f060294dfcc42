package workbook.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import workbook.course.Exercise;
import workbook.testing.CommandResult;

/** What exploring costs: today's checkers against the last that tried only hand-picked races. */
final class ReleaseBenchmark {
  private static final String RELEASE = "08a2a0c";

  private ReleaseBenchmark() {}

  static void grade(Path checkout, TimedCommands today, BenchmarkTable report) throws IOException {
    String clone = today.newFolder().toString();
    CommandResult.of(new ProcessBuilder("git", "clone", "-q", checkout.toString(), clone)).exits(0);
    CommandResult.of(new ProcessBuilder("git", "-C", clone, "checkout", "-q", RELEASE)).exits(0);
    try (TimedCommands release = new TimedCommands(Path.of(clone))) {
      String ids = release.course().all().stream().map(Exercise::id).collect(joining(","));
      // These compile the checkers.
      today.seconds(grading(today, today.newFolder(), ids));
      release.seconds(grading(release, release.newFolder(), ids));
      Measurements now = new Measurements();
      Measurements then = new Measurements();
      for (int i = 0; i < 3; i++) {
        now.add(today.seconds(grading(today, checkout.resolve("solutions"), ids)));
        then.add(release.seconds(grading(release, Path.of(clone, "solutions"), ids)));
      }
      report.atMost(
          "`grade solutions` on "
              + release.course().all().size()
              + " exercises, against release 1.0, which explores no schedules",
          BenchmarkTable.seconds(now.median()),
          BenchmarkTable.seconds(then.median()),
          now.median() / then.median(),
          3);
    }
  }

  private static ProcessBuilder grading(TimedCommands commands, Path answers, String ids)
      throws IOException {
    ProcessBuilder grade =
        commands.workbook(
            "grade", answers.toString(), "--only=" + ids, "--out=" + commands.newFolder());
    if (answers.endsWith("solutions")) {
      grade.command().add("--min-score=100%");
    }
    return grade;
  }
}
