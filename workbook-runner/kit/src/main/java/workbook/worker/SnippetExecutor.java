package workbook.worker;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import jdk.jshell.execution.DirectExecutionControl;
import jdk.jshell.execution.LocalExecutionControl;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;
import org.jspecify.annotations.Nullable;

/** Runs snippets in this JVM, and keeps what JShell hides: their classes and real exceptions. */
final class SnippetExecutor implements ExecutionControlProvider {
  private final boolean stoppable;
  private Finder finder = Class::forName;
  private @Nullable Throwable thrown;

  private interface Finder {
    Class<?> find(String name) throws ClassNotFoundException;
  }

  SnippetExecutor(boolean stoppable) {
    this.stoppable = stoppable;
  }

  @Override
  public String name() {
    return "workbook";
  }

  /**
   * The stoppable kind runs each snippet on a new thread, and sometimes waits for the threads that
   * the snippet starts. So it is only for someone who can press Ctrl-C.
   */
  @Override
  public ExecutionControl generate(ExecutionEnv env, Map<String, String> parameters) {
    if (stoppable) {
      return new LocalExecutionControl() {
        {
          finder = this::findClass;
        }

        @Override
        protected String invoke(Method snippet) throws Exception {
          return watched(() -> super.invoke(snippet));
        }
      };
    }
    return new DirectExecutionControl() {
      {
        finder = this::findClass;
      }

      @Override
      protected String invoke(Method snippet) throws Exception {
        return watched(() -> super.invoke(snippet));
      }

      @Override
      public void stop() {}
    };
  }

  private String watched(Callable<String> run) throws Exception {
    thrown = null;
    try {
      return run.call();
    } catch (InvocationTargetException e) {
      thrown = e.getCause();
      throw e;
    } finally {
      // An interrupt that a snippet leaves set would close the jars that the compiler reads next.
      Thread.interrupted();
    }
  }

  Optional<Throwable> thrown() {
    return Optional.ofNullable(thrown);
  }

  Class<?> classNamed(String name) throws ClassNotFoundException {
    return finder.find(name);
  }
}
