package workbook.cli;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workbook.base.Console;
import workbook.base.ExitCode;
import workbook.base.Installation;
import workbook.base.WorkbookException;
import workbook.course.Exercise;
import workbook.course.Exercises;
import workbook.run.checkers.AnswerChecker;
import workbook.run.workers.Sandbox;
import workbook.run.workers.ScriptLimits;
import workbook.run.workers.WorkerCommandLine;
import workbook.teach.grade.Assignment;
import workbook.teach.grade.ClassGrader;
import workbook.teach.grade.MinimumScore;
import workbook.teach.grade.Shard;
import workbook.teach.grade.Student;
import workbook.teach.intake.RosterReader;
import workbook.teach.intake.SubmissionList;
import workbook.teach.report.Grade;
import workbook.teach.report.GradeRow;
import workbook.teach.report.ReportFolder;

@Command(
    name = "grade",
    description = "Grade submissions, and write reports and grades.csv.",
    footer = "%nExample: ./workbook grade --each downloads.zip --only 4,7 --out grades")
final class GradeCommand extends Subcommand {
  private static final long RUNNER_MEBIBYTES = 400;
  private static final long WORKER_OVERHEAD_MEBIBYTES = 200;

  enum SandboxMode {
    AUTO,
    REQUIRED,
    OFF
  }

  @Parameters(paramLabel = "SUBMISSION", description = "Folders or zips of answers.")
  List<Path> submissions = List.of();

  @Option(
      names = "--each",
      paramLabel = "DIR_OR_ZIP",
      description = "Take every child of this as a submission.")
  List<Path> bulk = List.of();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "For the reports. A rerun into it does only what is left or changed.")
  Path out = Path.of("");

  @Option(
      names = "--roster",
      paramLabel = "FILE",
      description = "The class's names. Who sent nothing is listed as absent.")
  @Nullable Path roster;

  @Option(
      names = "--min-score",
      paramLabel = "POINTS",
      description =
          "Exit with 1 if a submission has fewer points, or less than a share such as 80%%.")
  String minScore = "0";

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Submissions at a time (default: what cores and memory allow).")
  @Nullable Integer jobs;

  @Option(
      names = "--deadline",
      paramLabel = "SECONDS",
      description = "Time for one submission. Its reports are written all the same.")
  int deadlineSeconds = 10_000_000;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Grade only the I-th of N shares of the class.")
  String shard = "1/1";

  @Option(
      names = "--sandbox",
      paramLabel = "MODE",
      description = "auto (the default), required or off.")
  SandboxMode sandboxMode = SandboxMode.AUTO;

  @Option(
      names = "--max-entries",
      paramLabel = "N",
      description = "Files in a submission (default: ${DEFAULT-VALUE}).")
  int maxEntries = 50_000;

  @Mixin OnlyOption only = new OnlyOption();
  @Mixin SeedOption seed = new SeedOption();
  @Mixin LimitOptions options = new LimitOptions();

  @Override
  ExitCode run() {
    Shard share = Shard.parse(shard);
    MinimumScore minimumScore = MinimumScore.parse(minScore);
    ScriptLimits limits = options.forAnswers();
    int atATime = jobs != null ? LimitOptions.within("--jobs", jobs, 1, 1024) : defaultJobs(limits);
    ReportFolder reports = new ReportFolder(reportFolder());
    try (SubmissionList submissionList = new SubmissionList()) {
      submissions.forEach(path -> submissionList.add(context().resolve(path)));
      bulk.forEach(path -> submissionList.addEach(context().resolve(path)));
      List<Student> students =
          Student.all(
              submissionList.byName(),
              roster == null ? List.of() : RosterReader.read(context().resolve(roster)));
      if (students.isEmpty()) {
        throw WorkbookException.badInput(
            "There is no submission to grade. Name folders or zips, or use --each.");
      }
      Assignment assignment = assignment(limits);
      Map<Boolean, List<Student>> split = share.split(students);
      List<Student> mine = split.getOrDefault(true, List.of());
      console()
          .progress(
              "Grading "
                  + Console.count(mine.size(), "submission")
                  + " on "
                  + Console.count(assignment.exercises().size(), "exercise")
                  + ". Seed "
                  + seed.value
                  + ". Sandbox: "
                  + assignment.sandbox()
                  + ".");
      return outcome(
          new ClassGrader(assignment, reports, console())
              .grade(mine, split.getOrDefault(false, List.of()), atATime),
          minimumScore);
    }
  }

  private Path reportFolder() {
    Path folder = context().resolve(out);
    boolean among =
        bulk.stream().map(context()::resolve).anyMatch(folder::startsWith)
            || submissions.stream()
                .map(context()::resolve)
                .anyMatch(
                    path ->
                        folder.equals(path)
                            || (folder.equals(path.getParent()) && Files.isDirectory(path)));
    if (among) {
      throw WorkbookException.badInput(
          "Reports in " + folder + " would be mixed with the submissions. Choose another --out.");
    }
    return folder;
  }

  private Assignment assignment(ScriptLimits limits) {
    Exercises exercises = Exercises.of(course());
    List<Exercise> chosen = exercises.select(only.names);
    if (chosen.isEmpty()) {
      throw WorkbookException.badInput(
          "This course has no exercises to grade. Name another with --course DIR.");
    }
    Installation installation = context().installation();
    return new Assignment(
        chosen,
        exercises.all().stream().map(Exercise::id).collect(Collectors.toSet()),
        new AnswerChecker(installation, limits, seed.value),
        new WorkerCommandLine(installation, limits.heapMebibytes(), sandbox(installation)),
        options.keep,
        Duration.ofSeconds(LimitOptions.within("--deadline", deadlineSeconds, 1, 10_000_000)),
        LimitOptions.within("--max-entries", maxEntries, 1, Integer.MAX_VALUE));
  }

  private @Nullable Sandbox sandbox(Installation installation) {
    if (sandboxMode == SandboxMode.OFF) {
      return null;
    }
    List<Path> hidden =
        new ArrayList<>(
            List.of(root().courseFolder(), installation.cache(), context().resolve(out)));
    Stream.of(submissions.stream(), bulk.stream(), Stream.ofNullable(roster))
        .flatMap(paths -> paths)
        .map(context()::resolve)
        .forEach(hidden::add);
    try {
      return Sandbox.tried(installation, context().environment(), hidden);
    } catch (WorkbookException e) {
      if (sandboxMode == SandboxMode.REQUIRED) {
        throw WorkbookException.environment(
            "--sandbox required cannot be met: " + e.getMessage() + ".");
      }
      console()
          .progress("Warning: answers will run with your permissions, as " + e.getMessage() + ".");
      return null;
    }
  }

  /** The JVM reports a container's memory and cores, where it runs in one. */
  private static int defaultJobs(ScriptLimits limits) {
    long mebibytes =
        ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
                .getTotalMemorySize()
            >> 20;
    long byMemory =
        (mebibytes - RUNNER_MEBIBYTES) / (limits.heapMebibytes() + WORKER_OVERHEAD_MEBIBYTES);
    return (int) Math.max(1, Math.min(byMemory, Runtime.getRuntime().availableProcessors()));
  }

  private ExitCode outcome(List<GradeRow> rows, MinimumScore minimumScore) {
    long ungraded = rows.stream().filter(row -> row.status() == Grade.Status.UNGRADED).count();
    if (ungraded > 0) {
      throw WorkbookException.environment(
          "The grader failed on "
              + Console.count(ungraded, "submission")
              + ". Fix the cause in the notes, and run it again.");
    }
    long below = rows.stream().filter(row -> !minimumScore.isMetBy(row)).count();
    if (below > 0) {
      console()
          .progress(Console.count(below, "submission") + " missed --min-score " + minScore + ".");
    }
    return ExitCode.of(below == 0);
  }
}
