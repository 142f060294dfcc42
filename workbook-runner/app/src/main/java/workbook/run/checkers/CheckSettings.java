package workbook.run.checkers;

import workbook.races.Bound;

/**
 * What decides a verdict, beside the answer and the checker.
 *
 * @param seed chooses the inputs that checkers generate, and the pairs of disturbances
 * @param thorough whether every pair of disturbances is tried
 */
public record CheckSettings(long seed, boolean thorough) {
  private static final Bound QUICK = new Bound(1, 3);

  Bound bound() {
    return thorough ? Bound.THOROUGH : QUICK;
  }
}
