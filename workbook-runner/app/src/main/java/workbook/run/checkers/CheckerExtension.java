package workbook.run.checkers;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Resolves a checker's parameters. JUnit finds it as a service, so checkers need not name it. */
public final class CheckerExtension
    implements ParameterResolver, BeforeEachCallback, AfterEachCallback, InvocationInterceptor {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameters(context).types().contains(parameter.getParameter().getType());
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return parameters(context).valueOf(parameter.getParameter().getType());
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    parameters(context).beforeTest(context.getUniqueId());
  }

  @Override
  public void afterEach(ExtensionContext context) {
    parameters(context).afterTest(context.getRequiredTestMethod(), context.getExecutionException());
  }

  /** A damaged file can claim any length. JUnit would end the whole run over the allocation. */
  @Override
  public void interceptTestMethod(
      Invocation<@Nullable Void> test,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    try {
      test.proceed();
    } catch (OutOfMemoryError e) {
      throw new IllegalStateException("Reading the table took too much memory", e);
    }
  }

  private static TestParameters parameters(ExtensionContext context) {
    return requireNonNull(
        context
            .getStore(ExtensionContext.Namespace.create(TestParameters.class))
            .get(TestParameters.class, TestParameters.class));
  }
}
