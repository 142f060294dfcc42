package workbook.kit;

/**
 * Something to do at an exact point of a commit. What it throws reaches the committing code.
 *
 * @since 1.0
 */
@FunctionalInterface
public interface Hook {
  /** Runs for the {@code n}-th time, counting from 1. */
  void run(int n) throws Exception;
}
