package workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.base.FolderListing;
import workbook.base.TextFiles;
import workbook.course.Course;
import workbook.course.LessonFolder;
import workbook.testing.CommandResult;
import workbook.testing.Workbook;

/** Breaking a lesson's central step fails its checker, and not only its recorded output. */
@Tag("slow")
class BrokenLessonsIT {
  @TempDir Path folder;

  @Test
  void everyCoreLessonsCheckerNoticesItsBreak() {
    Workbook broken = Workbook.in(folder);
    List<LessonFolder> lessons =
        Course.load(Workbook.CHECKOUT).lessons().stream()
            .filter(lesson -> !lesson.isLab())
            .toList();
    for (LessonFolder lesson : lessons) {
      FolderListing.files(lesson.folder())
          .forEach((name, file) -> broken.file(lesson.path() + "/" + name, TextFiles.read(file)));
      // The text to find, a line of "=>", and the text to put there.
      String[] edit =
          TextFiles.resource(getClass(), "breaks/" + lesson.id() + ".txt").split("\n=>\n", -1);
      String script = TextFiles.read(lesson.scriptFile());
      assertThat(script).as(lesson.id()).containsOnlyOnce(edit[0]);
      broken.file(lesson.path() + "/lesson.jsh", script.replace(edit[0], edit[1].stripTrailing()));
    }

    CommandResult result = broken.run("verify", "--update").exits(1);

    lessons.forEach(lesson -> result.prints("✗ " + lesson.name() + "\n  Checker failed"));
  }
}
