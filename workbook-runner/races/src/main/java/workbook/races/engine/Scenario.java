package workbook.races.engine;

import java.time.Duration;
import java.util.List;
import workbook.races.CommitFault;
import workbook.races.Schedule;

/**
 * What is explored.
 *
 * @param longestStep how long a job may take to come to its next step
 * @param reset puts the start state back, before each schedule
 */
public record Scenario(
    List<Actor> jobs,
    List<Actor> rivals,
    List<CommitFault> faults,
    boolean stopsAtFiles,
    Duration longestStep,
    Runnable reset,
    Judge judge) {
  /** Throws if a schedule is wrong. */
  @FunctionalInterface
  public interface Judge {
    void judge(Schedule schedule) throws Exception;
  }

  public Scenario {
    jobs = List.copyOf(jobs);
    rivals = List.copyOf(rivals);
    faults = faults.stream().distinct().toList();
  }
}
