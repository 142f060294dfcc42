package workbook.teach.grade;

import java.time.Duration;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import workbook.base.WorkbookException;
import workbook.course.Exercise;
import workbook.course.Source;
import workbook.run.checkers.CheckResult;
import workbook.run.checkers.Mistake;
import workbook.run.workers.TimeLimit;
import workbook.run.workers.WorkerSlot;

/** The workers of one submission. No other student's code ever runs in them. */
final class SubmissionWorkers implements AutoCloseable {
  private final Assignment assignment;
  private final ReadWriteLock gradingLock;
  private final TimeLimit deadline;
  private WorkerSlot slot;
  private boolean used;

  SubmissionWorkers(Assignment assignment, ReadWriteLock gradingLock, TimeLimit deadline) {
    this.assignment = assignment;
    this.gradingLock = gradingLock;
    this.deadline = deadline;
    this.slot = new WorkerSlot(assignment.command(), assignment.keep());
  }

  /** Marks an answer while other submissions may be running. */
  CheckResult checkInParallel(Exercise exercise, Source answer, Duration time) {
    return checkUnderLock(gradingLock.readLock(), exercise, answer, time);
  }

  /** Marks an answer in a new worker, while nothing else is being graded. */
  CheckResult checkAlone(Exercise exercise, Source answer, Duration time) {
    replaceWorker();
    return checkUnderLock(gradingLock.writeLock(), exercise, answer, time);
  }

  private CheckResult checkUnderLock(Lock lock, Exercise exercise, Source answer, Duration time) {
    // Waiting for other submissions is not this one's time.
    deadline.notCounting(
        () -> {
          lock.lock();
          return lock;
        });
    try {
      return mark(exercise, answer, time);
    } finally {
      lock.unlock();
    }
  }

  /** What may be the doing of the student's earlier answers is tried again without them. */
  private CheckResult mark(Exercise exercise, Source answer, Duration time) {
    boolean second = used;
    used = true;
    try {
      CheckResult result = assignment.answerChecker().mark(exercise, answer, slot, time);
      if (!second || !result.has(Mistake.KILLED)) {
        return result;
      }
    } catch (WorkbookException e) {
      if (!second) {
        throw e;
      }
    }
    replaceWorker();
    return mark(exercise, answer, time);
  }

  private void replaceWorker() {
    slot.close();
    slot = new WorkerSlot(assignment.command(), assignment.keep());
    used = false;
  }

  @Override
  public void close() {
    slot.close();
  }
}
