package workbook.run.checkers;

import java.util.Arrays;
import workbook.base.ExitCode;

/** Keeps a checker's {@code System.exit(0)} from ending the runner as if all had passed. */
final class SystemExitGuard implements AutoCloseable {
  private final Thread hook;

  SystemExitGuard(CompiledChecker checker, Thread running) {
    hook =
        new Thread(
            () -> {
              if (Arrays.stream(running.getStackTrace()).anyMatch(SystemExitGuard::isExit)) {
                System.err.println(checker.name() + " called System.exit. Take that out.");
                Runtime.getRuntime().halt(ExitCode.BROKEN.value());
              }
            });
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private static boolean isExit(StackTraceElement frame) {
    return frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit");
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The JVM is already on its way out.
    }
  }
}
