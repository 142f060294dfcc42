package workbook.run.checkers;

import java.util.Comparator;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;

/** Runs tests in the order that they were written, so the first failure is the most basic one. */
public final class SourceMethodOrderer implements MethodOrderer {
  static final String SOURCE = "workbook.checker.source";

  @Override
  public void orderMethods(MethodOrdererContext context) {
    String source = context.getConfigurationParameter(SOURCE).orElse("");
    context
        .getMethodDescriptors()
        .sort(
            Comparator.comparingInt(
                test -> source.indexOf("void " + test.getMethod().getName() + "(")));
  }
}
