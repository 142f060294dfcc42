package workbook.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import workbook.base.AtomicFiles;
import workbook.base.FolderListing;
import workbook.base.TextFiles;
import workbook.course.Exercise;

/** What students and CI wait for. */
final class AnswerBenchmarks {
  private final TimedCommands commands;
  private final BenchmarkTable report;
  private final List<Exercise> exercises;
  private final Path solutions;
  private final Measurements baseline = new Measurements();

  AnswerBenchmarks(TimedCommands commands, BenchmarkTable report) {
    this.commands = commands;
    this.report = report;
    this.exercises = commands.course().all();
    this.solutions = commands.course().course().root().resolve("solutions");
  }

  /** Plain jshell on every third solution. It only declares the methods, and tests nothing. */
  private Measurements baseline() throws IOException {
    if (baseline.isEmpty()) {
      for (int i = 0; i < exercises.size(); i += 3) {
        baseline.add(commands.plainJShell(solutions.resolve(file(exercises.get(i)))));
      }
      // Compiles the checkers, as the first use of each would have.
      commands.seconds(
          commands.workbook(
              "grade", commands.newFolder().toString(), "--out", commands.newFolder().toString()));
    }
    return baseline;
  }

  void watch(LessonBenchmarks lessons) throws IOException {
    double plain = baseline().median();
    Path work = commands.newFolder();
    ProcessBuilder check = commands.workbook("check", "--watch", "--work", work.toString());
    exercises.forEach(exercise -> check.command().add(exercise.id()));
    Process watch = check.redirectErrorStream(true).start();
    Measurements waits = new Measurements();
    try (BufferedReader lines = watch.inputReader(UTF_8)) {
      for (Exercise exercise : exercises) {
        await(lines, "Watching ");
        String answer = TextFiles.read(solutions.resolve(file(exercise)));
        long start = System.nanoTime();
        Files.writeString(work.resolve(file(exercise)), answer);
        await(lines, "✓ " + exercise.id());
        waits.add(TimedCommands.since(start));
      }
    } finally {
      watch.destroy();
    }
    report.faster(
        "Save to verdict under `check --watch`, against `jshell` on a lesson",
        waits.median(),
        lessons.baseline().median(),
        10);
    report.faster("The same, against `jshell` on the answer alone", waits.median(), plain, 10);
  }

  private static void await(BufferedReader lines, String start) throws IOException {
    for (String line = ""; !line.startsWith(start); ) {
      line = lines.readLine();
      if (line == null || line.startsWith("✗")) {
        throw new IllegalStateException("Expected " + start + ", and got " + line);
      }
    }
  }

  void grade() throws IOException {
    double plain = baseline().mean() * exercises.size() * 10;
    report.faster(
        "`grade` of 10 submissions of " + exercises.size() + " answers, in the sandbox",
        commands.seconds(grading(10, exercises)),
        plain,
        8);
  }

  void memory() throws IOException, InterruptedException {
    baseline();
    report.memory(
        "Memory of all processes, grading one submission",
        commands.cost(grading(1, exercises)).mebibytes(),
        700);
  }

  void growth() throws IOException, InterruptedException {
    baseline();
    List<Exercise> assignment = exercises.subList(0, 4);
    report.growth(
        "`grade` of 40 submissions of 4 answers, against 4",
        commands.cost(grading(4, assignment)),
        commands.cost(grading(40, assignment)));
  }

  /** Each student has another mix of the right answers, and no two files are alike. */
  private ProcessBuilder grading(int students, List<Exercise> assignment) throws IOException {
    Path submissions = commands.newFolder();
    Random random = new Random(1);
    for (int student = 0; student < students; student++) {
      for (Exercise exercise : assignment) {
        List<Path> right =
            new ArrayList<>(
                FolderListing.children(solutions.resolve("other").resolve(exercise.id())));
        right.add(solutions.resolve(file(exercise)));
        Path answer = right.get(random.nextInt(right.size()));
        AtomicFiles.write(
            submissions.resolve("student-" + student).resolve(file(exercise)),
            TextFiles.read(answer) + "// Student " + student + "\n");
      }
    }
    return commands.workbook(
        "grade",
        "--each=" + submissions,
        "--out=" + commands.newFolder(),
        "--only=" + String.join(",", assignment.stream().map(Exercise::id).toList()),
        "--sandbox=required",
        "--min-score=100%");
  }

  private static String file(Exercise exercise) {
    return exercise.id() + ".jsh";
  }
}
