package workbook.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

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
    WriterCommand command = new WriterCommand(classes, findLibraries());
    if (!Files.exists(classes.resolve("Job.class"))) {
      Path source = Files.createDirectories(classes).resolve("Job.java");
      command.javac(Files.writeString(source, OPENING + code + "\n}}"));
    }
    return command;
  }

  /** Plain {@code jshell} may hold its class path in a loader, and not in the system property. */
  private static String findLibraries() throws IOException {
    if (!(WriterCommand.class.getClassLoader() instanceof URLClassLoader loader)) {
      return System.getProperty("java.class.path");
    }
    List<String> entries = new ArrayList<>();
    for (URL url : loader.getURLs()) {
      try {
        entries.add(Path.of(url.toURI()).toString());
      } catch (URISyntaxException e) {
        throw new IOException("Cannot find the library " + url, e);
      }
    }
    return String.join(File.pathSeparator, entries);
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
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    if (Runtime.version().feature() >= 23) {
      command.add("--enable-native-access=ALL-UNNAMED");
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    command.addAll(
        List.of(
            "-Xmx96m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            // Standard output carries the pauses, so the JVM must keep off it.
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            "-Dfile.encoding=UTF-8",
            "-Duser.language=en",
            "-Duser.country=US",
            "-Djava.io.tmpdir=" + home,
            "-Dworkbook.scratch=" + Scratch.folder(),
            "-Diceberg.worker.num-threads=1",
            "-cp",
            classes + File.pathSeparator + libraries,
            WriterMain.class.getName()));
    command.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"));
    return builder;
  }
}
