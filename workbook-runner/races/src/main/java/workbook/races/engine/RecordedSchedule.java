package workbook.races.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;
import workbook.races.Schedule;
import workbook.races.Step;

/** What happened in one run. */
final class RecordedSchedule implements Schedule {
  record Taken(PendingStep step, StepResult result) {}

  /** A job's one step, or a rival with its commits. A test's own hook is a rival with no name. */
  record Turn(boolean rival, String name, List<Taken> taken) {}

  private final String id;
  private final List<Turn> entries = new ArrayList<>();
  private final Map<String, Optional<Throwable>> thrown = new HashMap<>();
  private final Set<String> crashed = new HashSet<>();
  private @Nullable Turn rivalUnderWay;
  private @Nullable Throwable failure;

  RecordedSchedule(String id) {
    this.id = id;
  }

  synchronized void addStep(String job, PendingStep step, StepResult result) {
    entries.add(new Turn(false, job, List.of(new Taken(step, result))));
  }

  synchronized void startRival(String name) {
    rivalUnderWay = new Turn(true, name, new ArrayList<>());
    entries.add(rivalUnderWay);
  }

  synchronized void addRivalCommit(PendingStep step, StepResult result) {
    if (rivalUnderWay == null) {
      entries.add(new Turn(true, "", List.of(new Taken(step, result))));
    } else {
      rivalUnderWay.taken().add(new Taken(step, result));
    }
  }

  synchronized void endRival() {
    rivalUnderWay = null;
  }

  synchronized void addOutcome(String job, @Nullable Throwable exception, boolean died) {
    thrown.put(job, Optional.ofNullable(exception));
    if (died) {
      crashed.add(job);
    }
  }

  /** The first failure counts, as later ones may follow from it. */
  synchronized void fail(Throwable cause) {
    failure = failure == null ? cause : failure;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public synchronized List<Step> steps() {
    return ScheduleText.steps(entries);
  }

  @Override
  public synchronized List<String> rivals() {
    return entries.stream()
        .filter(entry -> entry.rival() && !entry.name().isEmpty())
        .map(Turn::name)
        .toList();
  }

  @Override
  public synchronized List<CommitFault> faults() {
    return entries.stream()
        .flatMap(entry -> entry.taken().stream())
        .filter(taken -> taken.step().kind() == PendingStep.Kind.SWAP)
        .flatMap(taken -> Stream.ofNullable(taken.result().fault()))
        .toList();
  }

  /** Nothing that a dead process throws reaches anyone. */
  @Override
  public synchronized Optional<Throwable> thrownBy(String job) {
    Optional<Throwable> outcome = crashed.contains(job) ? Optional.empty() : thrown.get(job);
    if (outcome == null) {
      throw new IllegalArgumentException("No job is named '" + job + "'");
    }
    return outcome;
  }

  @Override
  public synchronized boolean crashed(String job) {
    return thrownBy(job).isEmpty() && crashed.contains(job);
  }

  @Override
  public synchronized Optional<Throwable> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public String toString() {
    return ScheduleText.numbered(steps());
  }
}
