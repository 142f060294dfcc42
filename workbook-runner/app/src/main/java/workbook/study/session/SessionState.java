package workbook.study.session;

/** What a {@link LessonSession} waits for, and so what {@link SessionCommand.Continue} does. */
public enum SessionState {
  /** Continue tells whether the lesson resumes at a saved step. */
  OPENED,
  /** Continue saves the step as the student's place, and starts it. */
  BEFORE_STEP,
  /** Continue gives the next block of the step. */
  BEFORE_BLOCK,
  /** Continue asks the prediction about the code, if it has one. Mere imports just run. */
  CODE_SHOWN,
  /** Continue runs the code. */
  AWAITS_RUN,
  /** Continue runs the code without an answer to the prediction. */
  AWAITS_PREDICTION,
  /** Continue gives the model answer. */
  AWAITS_REFLECTION,
  /** Continue replays the lesson without the experiments, and runs the failed code again. */
  AWAITS_REPLAY,
  /** Continue leaves the step. */
  AWAITS_NEXT_STEP,
  /** The lesson is saved as finished. Continue leaves its last step. */
  AWAITS_FINISH,
  /** Continue is refused. */
  FINISHED,
  /** The lesson's own code is wrong. Continue is refused. */
  FAILED;

  /** Whether a front end should continue unasked, once it has shown the events so far. */
  public boolean needsNoInput() {
    return this == OPENED || this == BEFORE_STEP || this == BEFORE_BLOCK || this == CODE_SHOWN;
  }
}
