package workbook;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workbook.base.TextFiles;
import workbook.testing.CommandResult;
import workbook.testing.Workbook;

/**
 * A lesson of {@code bad-lessons.txt}, the way that it is saved, and what {@code verify} must say.
 */
record BadLesson(String id, String script, boolean fails, String expected, FileEncoding encoding) {
  /** How editors save files. */
  enum FileEncoding {
    PLAIN("", "\n", UTF_8),
    BOM("\uFEFF", "\n", UTF_8),
    CRLF("", "\r\n", UTF_8),
    NOTEPAD_UNICODE("\uFEFF", "\r\n", UTF_16LE),
    BIG_ENDIAN_UNICODE("\uFEFF", "\n", UTF_16BE),
    ANSI("", "\r\n", Charset.forName("windows-1252"));

    private final String mark;
    private final String lineEnd;
    private final Charset charset;

    FileEncoding(String mark, String lineEnd, Charset charset) {
      this.mark = mark;
      this.lineEnd = lineEnd;
      this.charset = charset;
    }

    byte[] bytes(String text) {
      return (mark + text.replace("\n", lineEnd)).getBytes(charset);
    }
  }

  static List<BadLesson> all() {
    List<BadLesson> lessons = new ArrayList<>();
    Matcher section =
        Pattern.compile("(?ms)^#### (\\S+)\n(.*?)^---- (fails|prints)\n(.*?)(?=^#### |\\z)")
            .matcher(TextFiles.resource(BadLesson.class, "bad-lessons.txt"));
    while (section.find()) {
      boolean fails = section.group(3).equals("fails");
      lessons.add(
          new BadLesson(
              section.group(1), section.group(2), fails, section.group(4), FileEncoding.PLAIN));
    }
    for (FileEncoding encoding : FileEncoding.values()) {
      String id = "saved-" + encoding.name().toLowerCase(Locale.ROOT).replace('_', '-');
      lessons.add(
          new BadLesson(
              id, "System.out.println(\"café €\");\n/exit\n", false, "café €\n", encoding));
    }
    String script = "\nint cups = 0;\n\nint share = 1 / cups; // here\n";
    lessons.add(
        new BadLesson("line-in-unicode", script, true, "Arithmetic", FileEncoding.NOTEPAD_UNICODE));
    return lessons;
  }

  /** The recorded output is saved in the same way as the script. */
  void addTo(Workbook workbook) {
    String recorded =
        "# Recorded by 'workbook verify --update'. Format 1.\n\n== intro\n" + expected;
    workbook
        .lesson(folder(), "")
        .file("lessons/" + folder() + "/lesson.jsh", encoding.bytes("// = Trap\n" + script))
        .file("lessons/" + folder() + "/output.txt", encoding.bytes(recorded));
  }

  void assertHandledIn(CommandResult result) {
    String report = VerifyOutput.of(result, folder());
    if (fails) {
      long line = 1 + script.substring(0, script.indexOf("// here") + 1).lines().count();
      assertThat(report)
          .startsWith("✗ " + folder() + "\n  lessons/" + folder() + "/lesson.jsh:" + line + "\n")
          .contains(expected.lines().toList())
          .doesNotContain("REPL");
    } else {
      assertThat(report).isEqualTo("✓ " + folder() + "\n");
    }
  }

  private String folder() {
    return "1-" + id;
  }
}
