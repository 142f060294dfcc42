package workbook.probe;

/** What a probe saw. There is no way to say that a catalog is safe. */
public sealed interface ProbeFinding {
  String text();

  /** The fault showed in {@code faults} of the tries. */
  record Counted(int faults, int tries) implements ProbeFinding {
    @Override
    public String text() {
      String all = tries + (tries == 1 ? " try" : " tries");
      return faults == 0 ? "not observed in " + all : "OBSERVED in " + faults + " of " + all;
    }
  }

  /** The catalog does not have the operation. */
  record NotOffered() implements ProbeFinding {
    @Override
    public String text() {
      return "not offered";
    }
  }
}
