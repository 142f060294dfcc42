package workbook.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class TextFilesTest {
  @Property(seed = "1", tries = 300)
  void textSurvivesEveryUsualWayOfSaving(@ForAll("texts") String text) {
    for (String lineEnd : List.of("\n", "\r\n")) {
      String saved = text.replace("\n", lineEnd);
      for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
        assertThat(decode(("\uFEFF" + saved).getBytes(Charset.forName(charset)))).isEqualTo(text);
      }
      assertThat(decode(saved.getBytes(UTF_8))).isEqualTo(text);
      assertThat(decode(saved.getBytes(Charset.forName("windows-1252")))).isEqualTo(text);
    }
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("ab \n\té€“").ofMaxLength(30).map(text -> "//" + text);
  }

  /** Statistical detectors take these for Thai, Cyrillic, Greek or Chinese. */
  @Test
  void aFewAccentsAreEnough() {
    String script = "long twice(long n) { return 2 * n; }\n".repeat(1000);
    for (String text :
        List.of("", "Zoë", "Müller\n", "Renée Bäß\n", "// § 3\n", script + "// it’s\n")) {
      assertThat(decode(text.getBytes(UTF_8))).isEqualTo(text);
      assertThat(decode(text.getBytes(Charset.forName("windows-1252")))).isEqualTo(text);
    }
  }

  @Test
  void refusesUtf16WithoutAByteOrderMark() {
    for (String charset : List.of("UTF-16LE", "UTF-16BE")) {
      for (String text : List.of("sam", "Zoë")) {
        assertThatThrownBy(() -> decode(text.getBytes(Charset.forName(charset))))
            .hasMessage(
                "a.jsh looks like UTF-16 without a byte-order mark. Save it as UTF-8 text.");
      }
    }
  }

  @Test
  void oddLineEndsKeepTheirBlankLines() {
    assertThat(decode("a\r\rb\r\r\nc\r\n\032".getBytes(UTF_8))).isEqualTo("a\n\nb\nc\n");
  }

  @Test
  void refusesWhatIsNotText() {
    for (String start : List.of("PK\3\4\0\0", "{\\rtf1\\ansi")) {
      assertThatThrownBy(() -> decode(start.getBytes(UTF_8)))
          .hasMessageStartingWith("a.jsh is not plain text");
    }
  }

  @Test
  void theLimitItselfIsAllowed() {
    assertThat(TextFiles.decode("a.jsh", "abc".getBytes(UTF_8), 3)).isEqualTo("abc");
    assertThatThrownBy(() -> TextFiles.decode("a.jsh", "abcd".getBytes(UTF_8), 3))
        .hasMessageContaining("larger than 3 bytes");
  }

  private static String decode(byte[] bytes) {
    return TextFiles.decode("a.jsh", bytes, 100_000);
  }
}
