package workbook.study.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JavaLineWrapperTest {
  @Test
  void breaksAtASpaceOrAfterABracket() {
    assertThat(JavaLineWrapper.of("short();\n  call(first, second, third);", 24))
        .isEqualTo("short();\n  call(first, second,\n      third);");
    assertThat(JavaLineWrapper.of("Show.sql(\"SELECT a FROM b\");", 24))
        .isEqualTo("Show.sql(\n    \"SELECT a FROM b\");");
  }

  @Test
  void neverBreaksInsideALiteralOrAComment() {
    String source =
        "// a comment that is wide\n\"a \\\" string that is wide\"\n\"\"\"\na text block that is wide\n\"\"\"";

    assertThat(JavaLineWrapper.of(source, 12)).isEqualTo(source);
  }
}
