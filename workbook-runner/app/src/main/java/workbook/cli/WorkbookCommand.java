package workbook.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.iceberg.IcebergBuild;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import workbook.base.ExitCode;
import workbook.base.FolderListing;
import workbook.base.Installation;
import workbook.course.Course;
import workbook.course.Exercises;
import workbook.render.text.LessonPrinter;
import workbook.study.progress.WorkFolder;
import workbook.study.terminal.ProgressPrinter;
import workbook.study.terminal.SuggestedCommands;

/** The top command, with the flags that every command takes. */
@Command(
    name = "workbook",
    description = "Learn Apache Iceberg by running it.",
    synopsisSubcommandLabel = "[COMMAND]",
    footer =
        "%nExample: ./workbook learn%nWith no command, it shows your progress and what to type next.",
    versionProvider = WorkbookCommand.Versions.class)
final class WorkbookCommand implements Callable<Integer> {
  private final CommandContext context;

  @Mixin WorkOption work = new WorkOption();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the versions of the workbook, Iceberg and Java.")
  boolean version;

  @Option(
      names = "--course",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The course. By default, the one that came with this workbook.")
  @Nullable Path course;

  static final class Versions implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String own = Versions.class.getPackage().getImplementationVersion();
      return new String[] {
        "Iceberg Workbook " + requireNonNullElse(own, "(not packaged)"),
        "Apache Iceberg " + IcebergBuild.version(),
        "Java "
            + System.getProperty("java.version")
            + " ("
            + System.getProperty("java.vendor")
            + ")"
      };
    }
  }

  WorkbookCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    Exercises exercises = Exercises.of(Course.load(courseFolder()));
    new ProgressPrinter(
            new LessonPrinter(context.console()), workFolder(work), suggestedCommands(work))
        .overview(exercises);
    return ExitCode.DONE.value();
  }

  CommandContext context() {
    return context;
  }

  WorkFolder workFolder(WorkOption own) {
    Path given = givenWorkFolder(own);
    Path folder = given != null ? context.resolve(given) : ownFolder("my-work");
    return new WorkFolder(folder, context.workingDirectory(), context.console());
  }

  SuggestedCommands suggestedCommands(WorkOption own) {
    return new SuggestedCommands(flag("--course", course) + flag("--work", givenWorkFolder(own)));
  }

  /** The flag may stand before a command's name or after it. */
  private @Nullable Path givenWorkFolder(WorkOption own) {
    return own.folder != null ? own.folder : work.folder;
  }

  private static String flag(String name, @Nullable Path path) {
    if (path == null) {
      return "";
    }
    String text = path.toString();
    if (text.matches("[\\p{L}\\p{N}_./:-]+")) {
      return " " + name + " " + text;
    }
    return " "
        + name
        + (File.separatorChar == '/'
            ? " '" + text.replace("'", "'\\''") + "'"
            : " \"" + text + "\"");
  }

  /** A folder to write in: in the course, or in the user's home if the course is read-only. */
  Path ownFolder(String name) {
    Path root = courseFolder();
    Path inCourse = root.resolve(name);
    return Files.isWritable(root) || Files.isWritable(inCourse) || !Files.isDirectory(root)
        ? inCourse
        : Installation.userHome(context.environment())
            .resolve("my-workbook")
            .resolve(FolderListing.name(root))
            .resolve(name);
  }

  Path courseFolder() {
    return context.resolve(
        course != null ? course : Path.of(System.getProperty("workbook.home", "")));
  }
}
