package workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workbook.testing.CommandResult;

/** Finds what {@code verify} said about one lesson. */
final class VerifyOutput {
  private VerifyOutput() {}

  /** The lesson's line and the indented ones below it. */
  static String of(CommandResult result, String folder) {
    Matcher report =
        Pattern.compile("(?m)^[✓✗] " + folder + "( .*)?\n(?:(?:  .*)?\n)*+").matcher(result.out());
    assertThat(report.find()).as("a verdict on %s in %s", folder, result).isTrue();
    return report.group();
  }
}
