package workbook.teach.intake;

import static java.util.Objects.requireNonNullElse;

/** A submission that cannot be read. The message is for the row of grades.csv. */
public final class UnreadableSubmissionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnreadableSubmissionException(String why) {
    super(why);
  }

  @Override
  public String getMessage() {
    return requireNonNullElse(super.getMessage(), "");
  }
}
