package workbook.races.engine;

/** A job or a rival. */
public record Actor(String name, Body body) {
  @FunctionalInterface
  public interface Body {
    /**
     * Runs once in a schedule.
     *
     * @param own hears of the actor's steps
     * @param others hears of what others do while the actor waits, such as a test's own hooks
     */
    void run(StepListener own, StepListener others) throws Exception;
  }
}
