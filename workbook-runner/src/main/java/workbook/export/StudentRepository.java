package workbook.export;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import workbook.base.Install;
import workbook.base.TextFiles;
import workbook.course.Course;
import workbook.course.Exercise;

/** A course without its solutions and hidden tests, and all that it needs to run by itself. */
public final class StudentRepository {
  private final Course course;
  private final Install install;
  private final Home home;

  public StudentRepository(Course course, Install install) {
    this.course = course;
    this.install = install;
    this.home = Home.of(install);
  }

  /** The folders that an export must keep out of. */
  public List<Path> sources() {
    return Stream.concat(
            Stream.of("lessons", "exercises", "solutions", "site").map(course.root()::resolve),
            Stream.of(home.sources()))
        .toList();
  }

  /** Every lesson is in it, as each builds on the earlier ones and links to them. */
  public Bundle bundle(List<Exercise> exercises) {
    Bundle bundle = new Bundle();
    home.addLaunchers(bundle);
    home.addBuild(bundle);
    bundle.put("README.adoc", resource("README.adoc"));
    bundle.put(".gitignore", resource("gitignore.txt"));
    bundle.put(".github/workflows/feedback.yml", resource("feedback.yml"));
    bundle.copyAll("site", course.root().resolve("site"));
    course.lessons().forEach(lesson -> bundle.copyAll(lesson.path(), lesson.folder()));

    // Nothing else of an exercise's folder: a stray Check.java.orig would hold the hidden tests.
    Checkers checkers = new Checkers(install);
    for (Exercise exercise : exercises) {
      Checkers.Released checker = checkers.withoutHidden(exercise);
      checker.sources().forEach(source -> bundle.put(source.name(), source.text()));
      bundle.put(exercise.starter().name(), exercise.starter().text());
      bundle.put(exercise.path() + "/exercise.adoc", description(exercise, checker.withheld()));
    }
    return bundle;
  }

  private static String description(Exercise exercise, int withheld) {
    String text = TextFiles.read(exercise.folder().resolve("exercise.adoc"));
    return withheld == 0
        ? text
        : text.replaceFirst("(?m)^:withheld-tests:.*\n?", "")
            .replaceFirst(
                "(?m)^:lesson:.*", "$0\n:withheld-tests: " + (exercise.withheldTests() + withheld));
  }

  private static String resource(String name) {
    return TextFiles.resource(StudentRepository.class, name);
  }
}
