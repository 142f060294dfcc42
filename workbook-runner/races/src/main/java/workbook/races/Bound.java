package workbook.races;

/**
 * How many schedules to try. A disturbance is a rival, a fault, or a switch away from the job that
 * would go on by itself. Both numbers are counts, so a verdict is the same on every machine.
 *
 * @param disturbances every schedule with up to this many is tried
 * @param samples how many schedules with one more are tried after those, chosen by the seed. Unless
 *     it is 0, each rival is also tried right after each fault that leaves the outcome unknown
 * @since 1.1
 */
public record Bound(int disturbances, int samples) {
  /** Each disturbance alone at every step, and 50 pairs. */
  public static final Bound DEFAULT = new Bound(1, 50);

  /** Every pair of disturbances. */
  public static final Bound THOROUGH = new Bound(2, 0);

  /** Neither number may be negative. */
  public Bound {
    if (disturbances < 0 || samples < 0) {
      throw new IllegalArgumentException("A bound's numbers must be 0 or more");
    }
  }
}
