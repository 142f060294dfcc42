package workbook.study.terminal;

/**
 * Leaves the step that is being shown. A prompt may come in the middle of any text, so it is
 * thrown.
 */
final class Leave extends RuntimeException {
  private static final long serialVersionUID = 1L;

  enum To {
    THIS_STEP,
    LAST_STEP,
    START,
    EXIT
  }

  private final To to;

  Leave(To to) {
    super(to.name(), null, false, false);
    this.to = to;
  }

  To to() {
    return to;
  }
}
