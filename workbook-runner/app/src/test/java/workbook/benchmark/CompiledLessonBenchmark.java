package workbook.benchmark;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;
import jdk.jshell.execution.DirectExecutionControl;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;
import workbook.base.TextFiles;
import workbook.course.LessonFolder;

/** The time inside the lessons' own compiled code, in this JVM: no start, compiler or checker. */
final class CompiledLessonBenchmark implements ExecutionControlProvider {
  private static final String PACKAGES =
      "io math net nio.file util util.concurrent util.prefs util.regex util.function util.stream";

  private double seconds;

  static double seconds(List<LessonFolder> lessons, TimedCommands commands) throws IOException {
    // As in a worker, so that Iceberg's sleeps do not raise the floor.
    System.setProperty("iceberg.scan.plan-in-worker-pool", "false");
    CompiledLessonBenchmark floor = new CompiledLessonBenchmark();
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    try {
      for (LessonFolder lesson : lessons) {
        System.setProperty("workbook.scratch", commands.newFolder().toString());
        System.setProperty("workbook.data", lesson.folder().toString());
        floor.run(TextFiles.read(lesson.scriptFile()));
      }
    } finally {
      System.setOut(out);
    }
    return floor.seconds;
  }

  private void run(String script) {
    try (JShell shell = JShell.builder().executionEngine(this, Map.of()).build()) {
      for (String name : PACKAGES.split(" ")) {
        shell.eval("import java." + name + ".*;");
      }
      CompletionInfo next = shell.sourceCodeAnalysis().analyzeCompletion(script);
      while (next.completeness().isComplete()) {
        for (SnippetEvent event : shell.eval(next.source())) {
          if (event.exception() != null || event.status() == Snippet.Status.REJECTED) {
            throw new IllegalStateException(next.source(), event.exception());
          }
        }
        next = shell.sourceCodeAnalysis().analyzeCompletion(next.remaining());
      }
    }
  }

  @Override
  public String name() {
    return "timed";
  }

  @Override
  public ExecutionControl generate(ExecutionEnv env, Map<String, String> parameters) {
    return new DirectExecutionControl() {
      @Override
      protected String invoke(Method snippet) throws Exception {
        long start = System.nanoTime();
        try {
          return super.invoke(snippet);
        } finally {
          seconds += TimedCommands.since(start);
        }
      }
    };
  }
}
