package workbook.render.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import workbook.base.Console;
import workbook.course.Block;
import workbook.course.Course;
import workbook.course.LessonFolder;
import workbook.course.Source;

class LessonPrinterTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  private LessonPrinter screen(boolean colour) {
    PrintStream out = new PrintStream(printed, true, UTF_8);
    return new LessonPrinter(
        new Console(InputStream.nullInputStream(), out, out, colour, colour), () -> 41);
  }

  private String prose(String asciidoc) {
    printed.reset();
    screen(false).prose(asciidoc);
    return printed.toString(UTF_8).stripTrailing();
  }

  @Test
  void takesOutInlineMarkupAndKeepsWhatOnlyLooksLikeIt() {
    assertThat(prose("A *stale `Table`* and _one_ `+a*b*{c}+`"))
        .isEqualTo("A stale Table and one a*b*{c}");
    assertThat(prose("store_id and order_id, 2 * 3 * 4"))
        .isEqualTo("store_id and order_id, 2 * 3 * 4");
    assertThat(prose("https://x.example/#a[the\nspec], <<a,here>>"))
        .isEqualTo("the spec (https://x.example/#a), here");
  }

  @Test
  void wrapsParagraphsAndHangsListItems() {
    assertThat(
            prose(
                "Two points:\n\n* The swap is only as atomic as the\ncatalog makes it.\n* Short.\n\nTerm:: Its meaning."))
        .isEqualTo(
            """
            Two points:

              • The swap is only as atomic as the
                catalog makes it.
              • Short.
              Term
                  Its meaning.""");
  }

  @Test
  void leavesListingsAsTheyAre() {
    assertThat(prose("[source,sql]\n----\nSELECT *\n\nFROM `t`\n----"))
        .isEqualTo("    SELECT *\n    \n    FROM `t`");
  }

  @Test
  void laysOutATableInColumnsOnlyIfTheyFit() {
    assertThat(prose("|===\n|a |b\n\n|`1` |2\n|===")).isEqualTo("  a  b\n  -  -\n  1  2");
    assertThat(prose("|===\n|a |b\n\n|one of the two long cells\n|the other long cell\n|==="))
        .isEqualTo("  one of the two long cells\n    • b: the other long cell");
  }

  @Test
  void coloursCodeWithoutChangingIt() {
    screen(true).code("var s = \"if $1\"; // new");
    assertThat(printed.toString(UTF_8))
        .contains("\033[35mvar", "\033[33m\"if $1\"", "\033[2m// new");
    assertThat(printed.toString(UTF_8).replaceAll("\033\\[\\d+m", ""))
        .isEqualTo("  var s = \"if $1\"; // new\n\n");
  }

  @Test
  void wrapsPlainTextAndKeepsItsLines() {
    assertThat(screen(false).wrapped("one two three four five six seven eight nine\n\n  *x*", 2))
        .isEqualTo("  one two three four five six seven\n  eight nine\n\n    *x*\n");
  }

  @Test
  void showsNoRawAsciiDocForAnyRealLesson() {
    for (LessonFolder lesson : Course.load(Path.of("../..")).lessons()) {
      lesson.script(Source.DEFAULT_MAX_BYTES).steps().stream()
          .flatMap(step -> step.blocks().stream())
          .flatMap(
              block ->
                  block instanceof Block.Prose prose
                      ? Stream.of(prose(prose.asciidoc()))
                      : Stream.empty())
          .forEach(
              text ->
                  assertThat(text)
                      .as(lesson.id())
                      .doesNotContainPattern(
                          "`|\\|===|(?m)^(\\[|=|\\* )|https?://\\S+\\[|xref:|\\w:: "));
    }
  }
}
