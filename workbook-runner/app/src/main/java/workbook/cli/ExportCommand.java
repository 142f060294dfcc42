package workbook.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workbook.base.Console;
import workbook.base.ExitCode;
import workbook.base.WorkbookException;
import workbook.course.Course;
import workbook.course.Exercise;
import workbook.course.Exercises;
import workbook.teach.export.ExportFolder;
import workbook.teach.export.ExportZip;
import workbook.teach.export.GradescopeAutograder;
import workbook.teach.export.StudentRepository;

@Command(
    name = "export",
    description = "Write a repository for students, or an autograder for Gradescope.",
    footer = "%nExample: ./workbook export student --only 4,7 --out ../assignment-1")
final class ExportCommand extends Subcommand {
  enum Kind {
    STUDENT,
    GRADESCOPE
  }

  @Parameters(index = "0", paramLabel = "KIND", description = "student or gradescope")
  Kind kind = Kind.STUDENT;

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description = "The folder or the zip (default: build/student or build/gradescope.zip).")
  @Nullable Path out;

  @Mixin OnlyOption only = new OnlyOption();

  @Override
  ExitCode run() {
    Exercises exercises = Exercises.of(course());
    List<Exercise> chosen = exercises.select(only.names);
    console()
        .out()
        .println(
            kind == Kind.STUDENT
                ? student(exercises.course(), chosen)
                : gradescope(exercises, chosen));
    return ExitCode.DONE;
  }

  private String student(Course course, List<Exercise> chosen) {
    if (course.lessons().isEmpty()) {
      throw WorkbookException.badInput(
          "This course has no lessons to export. Name another with --course DIR.");
    }
    Path path = destination(course, "student");
    StudentRepository repository = new StudentRepository(course, context().installation());
    new ExportFolder(path, repository.sources()).write(repository.contents(chosen));
    return wrote(path, chosen) + " Commit it as a new repository, without this one's history.";
  }

  private String gradescope(Exercises exercises, List<Exercise> chosen) {
    if (chosen.isEmpty()) {
      throw WorkbookException.badInput(
          "This course has no exercises to grade. Name another with --course DIR.");
    }
    Path path = destination(exercises.course(), "gradescope.zip");
    new ExportZip(path)
        .write(GradescopeAutograder.contents(exercises, chosen, context().installation()));
    return wrote(path, chosen) + " Upload it as the assignment's autograder.";
  }

  private Path destination(Course course, String name) {
    return out != null ? context().resolve(out) : course.root().resolve("build").resolve(name);
  }

  private static String wrote(Path path, List<Exercise> chosen) {
    return "Wrote " + path + ", with " + Console.count(chosen.size(), "exercise") + ".";
  }
}
