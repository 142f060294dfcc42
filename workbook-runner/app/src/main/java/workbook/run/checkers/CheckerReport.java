package workbook.run.checkers;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import workbook.run.workers.ScriptFailure;

/**
 * What a checker's tests did.
 *
 * @param faults what went wrong outside any test, or makes the run no evidence
 */
public record CheckerReport(List<Result> results, List<String> faults) {
  /**
   * One test method. A parameterized one passes only if all its cases do.
   *
   * @param failure null only if the test ran and passed
   */
  public record Result(Method method, Set<String> tags, @Nullable Throwable failure) {
    /** {@code keeps the rivals columns} for {@code keepsTheRivalsColumns}. */
    public String title() {
      org.junit.jupiter.api.DisplayName given =
          method.getAnnotation(org.junit.jupiter.api.DisplayName.class);
      return given != null
          ? given.value()
          : method
              .getName()
              .replaceAll("(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z])", " ")
              .toLowerCase(Locale.ROOT);
    }
  }

  /** A pass needs positive evidence: a test ran, none was skipped, and no container failed. */
  public boolean passed() {
    return faults.isEmpty()
        && !results.isEmpty()
        && results.stream().allMatch(result -> result.failure() == null);
  }

  /** The place in the checker and the cause, for the checker's author. */
  public static String describe(CompiledChecker checker, Throwable failure) {
    String folder = checker.name().substring(0, checker.name().lastIndexOf('/') + 1);
    String place =
        Arrays.stream(failure.getStackTrace())
            .filter(
                frame ->
                    checker.classNames().contains(frame.getClassName().replaceFirst("\\$.*", "")))
            .findFirst()
            .map(frame -> folder + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse(checker.name());
    boolean plain = failure instanceof AssertionError || failure instanceof ScriptFailure;
    String message = FailureMessages.message(failure);
    return place
        + "\n"
        + (plain ? message : failure.getClass().getSimpleName() + ": " + message)
            .indent(2)
            .stripTrailing();
  }
}
