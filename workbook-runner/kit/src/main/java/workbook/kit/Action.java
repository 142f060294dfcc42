package workbook.kit;

/**
 * Something to do, which may throw.
 *
 * @since 1.0
 */
@FunctionalInterface
public interface Action {
  /** Does it. */
  void run() throws Exception;
}
