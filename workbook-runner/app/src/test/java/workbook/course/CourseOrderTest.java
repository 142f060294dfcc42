package workbook.course;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.base.AtomicFiles;

class CourseOrderTest {
  @TempDir Path root;

  private void lesson(String name, String part) {
    AtomicFiles.write(
        root.resolve("lessons/" + name + "/lesson.jsh"),
        "// = Title\n" + (part.isEmpty() ? "" : "// :part: " + part + "\n"));
  }

  private void lab(String name, String part) {
    lesson(name, part);
    AtomicFiles.write(root.resolve("lessons/" + name + "/pom.xml"), "");
  }

  private List<Integer> order() {
    return Course.load(root).lessons().stream().map(LessonFolder::number).toList();
  }

  @Test
  void partsStayTogetherAndLabsComeLast() {
    lesson("01-a", "Basics");
    lab("02-b", "Labs");
    lesson("03-c", "At work");
    lab("04-d", "Labs");
    lesson("05-e", "Basics");

    assertThat(order()).containsExactly(1, 5, 3, 2, 4);
  }

  @Test
  void withoutPartsTheNumbersDecide() {
    lesson("01-a", "");
    lab("02-b", "");
    lesson("03-c", "");

    assertThat(order()).containsExactly(1, 2, 3);
  }

  @Test
  void aLabInAPartOfLessonsAndALessonWithNoScriptKeepTheirPlaces() {
    lesson("01-a", "Basics");
    lab("02-b", "Basics");
    AtomicFiles.write(root.resolve("lessons/03-c/output.txt"), "");
    lesson("04-d", "At work");

    assertThat(order()).containsExactly(1, 2, 3, 4);
  }
}
