package workbook.races.engine;

import java.util.List;

/** Finds in a stack where a job's own code called Iceberg. */
public final class CallSite {
  private static final List<String> LIBRARIES =
      List.of(
          "org.apache.iceberg.",
          "org.apache.avro.",
          "org.apache.parquet.",
          "org.apache.orc.",
          "org.apache.hadoop.",
          "workbook.",
          "java.",
          "jdk.",
          "sun.",
          "com.sun.",
          "com.github.ben");

  private CallSite() {}

  /** The innermost frame outside the libraries, as {@code Loader.java:21}, or empty. */
  public static String placeOf(StackTraceElement[] stack) {
    int own = ownFrame(stack);
    if (own == stack.length) {
      return "";
    }
    StackTraceElement frame = stack[own];
    // JShell numbers the lines of a class that it made up, and so only the method helps.
    if (frame.getClassName().startsWith("REPL.")) {
      return frame.getMethodName().contains("$") ? "" : frame.getMethodName() + "()";
    }
    return frame.getFileName() + ":" + frame.getLineNumber();
  }

  /** The name of the library method that the job's own code is in. */
  static String callOf(StackTraceElement[] stack) {
    for (int i = ownFrame(stack) - 1; i >= 0; i--) {
      String type = stack[i].getClassName();
      if ((type.startsWith("org.apache.iceberg.") || type.startsWith("workbook."))
          && !stack[i].getMethodName().contains("$")) {
        return stack[i].getMethodName();
      }
    }
    return "";
  }

  private static int ownFrame(StackTraceElement[] stack) {
    int index = 0;
    while (index < stack.length
        && LIBRARIES.stream().anyMatch(stack[index].getClassName()::startsWith)) {
      index++;
    }
    return index;
  }
}
