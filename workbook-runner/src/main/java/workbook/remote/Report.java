package workbook.remote;

import java.util.Objects;
import java.util.stream.Stream;

/** What the caretaker tells the runner: first how setting up went, and then how tidying up did. */
record Report(Kind kind, String detail) {
  enum Kind {
    DONE,
    /** All else works. */
    NO_MULTI_TABLE,
    UNREACHABLE,
    NOT_AUTHORIZED,
    MISSING_CLASS,
    NOT_CONNECTED,
    NO_NAMESPACE,
    NO_TABLE,
    NO_STORAGE,
    NOTHING_MADE,
    LEFT_BEHIND
  }

  static Report of(Kind kind) {
    return new Report(kind, "");
  }

  static Report of(Kind kind, Throwable failure) {
    return new Report(kind, describe(failure));
  }

  /** The failure and its root cause. */
  static String describe(Throwable failure) {
    Throwable root = causes(failure).reduce(failure, (outer, inner) -> inner);
    String text = failure.getClass().getSimpleName() + ": " + failure.getMessage();
    return text.contains(String.valueOf(root.getMessage()))
        ? text
        : text + " (" + root.getMessage() + ")";
  }

  static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20);
  }
}
