package workbook.base;

/** How a command ended. */
public enum ExitCode {
  DONE(0),
  FAILED(1),
  BAD_INPUT(2),
  BROKEN(3);

  private final int value;

  ExitCode(int value) {
    this.value = value;
  }

  public static ExitCode of(boolean passed) {
    return passed ? DONE : FAILED;
  }

  public int value() {
    return value;
  }
}
