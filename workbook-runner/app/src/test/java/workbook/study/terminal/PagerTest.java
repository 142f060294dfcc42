package workbook.study.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class PagerTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

  /** Has room for six rows of ten columns. */
  private Pager pager() {
    Pager pager = new Pager(new PrintStream(screen, true, UTF_8), () -> 9, () -> 10);
    pager.pauseWith(() -> screen.write('|'));
    return pager;
  }

  @Test
  void pausesBetweenParagraphsWhereItCan() {
    pager().println("a\nb\nc\n\nd\ne\nf\n");

    assertThat(screen.toString(UTF_8)).isEqualTo("a\nb\nc\n\n|d\ne\nf\n\n");
  }

  @Test
  void cutsAParagraphThatIsTooLongAndCountsWrappedLinesButNoColour() {
    String text = "x".repeat(25) + "\n\033[1m0123456789\033[0m\nb\nc\n";

    pager().print(text + "d\n");

    assertThat(screen.toString(UTF_8)).isEqualTo(text + "|d\n");
  }

  @Test
  void countsAnewOnceTheStudentHasCaughtUp() {
    Pager pager = pager();

    pager.println("a\nb\nc\nd\ne\nf\n");
    pager.markAllRead();
    pager.println("g\nh\n");

    assertThat(screen.toString(UTF_8)).doesNotContain("|");
  }

  @Test
  void dropsTheRestOfATextWhenThePauseSaysSo() {
    Pager pager = pager();
    pager.pauseWith(pager::startSkipping);

    pager.println("a\nb\nc\n\nd\ne\nf\n");
    pager.println("g");
    pager.stopSkipping();
    pager.println("h");

    assertThat(screen.toString(UTF_8)).isEqualTo("a\nb\nc\n\nh\n");
  }
}
