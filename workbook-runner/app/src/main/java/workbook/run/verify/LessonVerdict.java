package workbook.run.verify;

import workbook.course.LessonFolder;
import workbook.course.Script;
import workbook.run.transcript.Transcript;

/** How verifying one lesson ended. */
public sealed interface LessonVerdict {
  LessonFolder lesson();

  /** The checker passed and the output is as recorded. The note says what else happened. */
  record Verified(LessonFolder lesson, Script script, Transcript transcript, String note)
      implements LessonVerdict {
    static final String NOT_RERUN = "not rerun";

    /** Whether this is a lab that is shown as its trace recorded it. */
    public boolean fromTrace() {
      return note.equals(NOT_RERUN);
    }
  }

  record Failed(LessonFolder lesson, String report) implements LessonVerdict {}
}
