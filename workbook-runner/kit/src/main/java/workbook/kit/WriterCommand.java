package workbook.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import workbook.process.ChildJvm;

/** A compiled job, and the command line of a JVM that runs it. */
record WriterCommand(Path classes, String libraries) {
  /** On one line, so that the job's lines keep their numbers. */
  private static final String OPENING =
      "import org.apache.iceberg.*; import org.apache.iceberg.catalog.*; import workbook.kit.*;"
          + " import static workbook.kit.WriterProcess.pause;"
          + " public class Job { public static void main(String[] args) throws Exception { ";

  /** Compiles the code into a folder under this one, unless that was done before. */
  static synchronized WriterCommand compile(String code, Path folder) throws IOException {
    Path classes = folder.resolve("job-" + UUID.nameUUIDFromBytes(code.getBytes(UTF_8)));
    WriterCommand command = new WriterCommand(classes, ChildJvm.ownClassPath());
    if (!Files.exists(classes.resolve("Job.class"))) {
      Path source = Files.createDirectories(classes).resolve("Job.java");
      command.javac(Files.writeString(source, OPENING + code + "\n}}"));
    }
    return command;
  }

  private void javac(Path source) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options = List.of("-proc:none", "-cp", libraries, "-d", classes.toString());
    try (StandardJavaFileManager files = javac.getStandardFileManager(found, Locale.ROOT, UTF_8)) {
      if (!javac
          .getTask(null, files, found, options, null, files.getJavaFileObjects(source))
          .call()) {
        throw new IllegalArgumentException(
            found.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .map(
                    error -> "line " + error.getLineNumber() + ": " + error.getMessage(Locale.ROOT))
                .collect(joining("\n", "The writer's code does not compile:\n", "")));
      }
    }
  }

  ProcessBuilder in(Path home, String... args) {
    List<String> flags =
        List.of(
            "-Xmx96m",
            "-Djava.io.tmpdir=" + home,
            "-Dworkbook.scratch=" + Scratch.folder(),
            "-Diceberg.worker.num-threads=1");
    return new ChildJvm(libraries + File.pathSeparator + classes, flags)
        .running(WriterMain.class, args);
  }
}
