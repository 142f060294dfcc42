package workbook.run.checkers;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Pattern;

/** The words of a failed test, without JUnit's machinery. */
final class FailureMessages {
  // AssertJ writes the frames of a nested failure or exception into its own message.
  private static final Pattern FRAME =
      Pattern.compile(
          "(?m)\\R[ \\t]*(at \\S+\\(.*\\)|\\.\\.\\. ?(\\d+ more|\\(\\d+ remaining lines .*\\)))$");

  private FailureMessages() {}

  static String message(Throwable failure) {
    return FRAME.matcher(requireNonNullElse(failure.getMessage(), "")).replaceAll("").strip();
  }
}
