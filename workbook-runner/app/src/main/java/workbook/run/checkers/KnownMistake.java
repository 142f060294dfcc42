package workbook.run.checkers;

/** Ends a test with a mistake that is already understood. */
final class KnownMistake extends AssertionError {
  private static final long serialVersionUID = 1L;

  private final transient Mistake mistake;

  KnownMistake(Mistake mistake) {
    super(mistake.text());
    this.mistake = mistake;
  }

  Mistake mistake() {
    return mistake;
  }
}
