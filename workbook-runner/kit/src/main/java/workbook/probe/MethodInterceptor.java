package workbook.probe;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Code around one method of a wide interface, whose other methods are passed on as they are. */
@FunctionalInterface
interface MethodInterceptor {
  @Nullable Object around(Object[] arguments, Callable<@Nullable Object> real) throws Exception;

  static <T> T of(Class<T> type, T real, String name, MethodInterceptor interceptor) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                method.getName().equals(name)
                    ? interceptor.around(arguments, () -> invoke(real, method, arguments))
                    : invoke(real, method, arguments)));
  }

  private static @Nullable Object invoke(Object real, Method method, Object[] arguments)
      throws Exception {
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }
}
