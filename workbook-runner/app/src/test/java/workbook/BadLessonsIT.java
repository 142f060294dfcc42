package workbook;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import workbook.testing.CommandResult;
import workbook.testing.Jdks;
import workbook.testing.Workbook;

/** What plain jshell gets wrong or keeps quiet about, the runner gets right or reports. */
class BadLessonsIT {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> onThisJdk() {
    return verdicts(course().run("verify"));
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> onJdk25() {
    Path jdk = Jdks.assume25();
    return verdicts(CommandResult.of(course().process(jdk, "verify")));
  }

  private Workbook course() {
    Workbook workbook = Workbook.in(folder);
    BadLesson.all().forEach(lesson -> lesson.addTo(workbook));
    return workbook;
  }

  private static Stream<DynamicTest> verdicts(CommandResult result) {
    result.exits(1);
    return BadLesson.all().stream()
        .map(lesson -> dynamicTest(lesson.id(), () -> lesson.assertHandledIn(result)));
  }
}
