package workbook.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import workbook.base.AtomicFiles;
import workbook.base.Console;
import workbook.base.FileLocks;
import workbook.base.Installation;
import workbook.base.TextFiles;
import workbook.cli.ClassDataTrainingRun;
import workbook.cli.CommandContext;
import workbook.cli.Main;
import workbook.course.Ids;
import workbook.process.ChildJvm;
import workbook.run.workers.ClassDataArchive;

/** Drives the real program, with real workers, on a small course in a temporary folder. */
public final class Workbook {
  /** The repository, with the real course and the launchers. */
  public static final Path CHECKOUT = Path.of(System.getProperty("workbook.checkout")).normalize();

  private static final Path LIB = Path.of(System.getProperty("workbook.lib"));

  static {
    // Once for all tests, so that none of them sees it being made. The forks take turns, and the
    // lock is outside the archive's folder, which the first of them empties.
    FileLocks.holding(
        ChildJvm.archive().orElseThrow().getParent().resolveSibling("archive.lock"),
        () ->
            ClassDataArchive.ensure(
                Installation.locate(Map.of()),
                new Console(InputStream.nullInputStream(), System.out, System.err, false, false),
                ClassDataTrainingRun.class));
  }

  private final Path folder;
  private final Path course;
  private final Map<String, String> environment = new HashMap<>();
  private String input = "";
  private Path lib = LIB;

  private Workbook(Path folder, Path course) {
    this.folder = folder;
    this.course = course;
    environment.put("WORKBOOK_CACHE", folder.resolve("cache").toString());
  }

  /** An empty course, whose path has a space and an accent. */
  public static Workbook in(Path folder) {
    return new Workbook(folder, folder.resolve("mon café")).file("lessons/.keep", "");
  }

  /** The real course. Tests must not write into it. */
  public static Workbook real(Path folder) {
    return new Workbook(folder, CHECKOUT);
  }

  public Path path(String name) {
    return course.resolve(name);
  }

  public Workbook file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  public Workbook file(String name, byte[] bytes) {
    AtomicFiles.write(path(name), bytes);
    return this;
  }

  public String read(String name) {
    return TextFiles.read(path(name));
  }

  /** Adds a lesson whose title is on line 1, with a checker that only looks at its intro. */
  public Workbook lesson(String name, String script) {
    return file("lessons/" + name + "/lesson.jsh", "// = Title of " + name + "\n" + script)
        .checker(
            name,
            "@Test void runs(Lesson lesson) { assertThat(lesson.output(\"intro\")).isNotNull(); }");
  }

  /** Gives a lesson a checker with these members, which start on line 2. */
  public Workbook checker(String lesson, String members) {
    String name = Ids.checkerClass(lesson.replaceFirst("\\d+-", ""));
    return file("lessons/" + lesson + "/" + name + ".java", checkerSource(name, members));
  }

  /** Adds an exercise with two hints, and a checker whose members start on line 2. */
  public Workbook exercise(String id, String lesson, String starter, String members) {
    String folder = "exercises/" + id + "/";
    String name = Ids.checkerClass(id);
    return file(
            folder + "starter.jsh",
            "// = Title of " + id + "\n//\n// The task of " + id + ".\n" + starter)
        .file(
            folder + "exercise.adoc",
            ":lesson: " + lesson + "\n\n== A\nFirst hint.\n\n== B\nSecond hint.\n")
        .file(folder + name + ".java", checkerSource(name, members));
  }

  private static String checkerSource(String name, String members) {
    return "import static org.assertj.core.api.Assertions.*; import org.junit.jupiter.api.*;"
        + " import workbook.check.*; import workbook.kit.*; import org.apache.iceberg.*;"
        + " import org.apache.iceberg.catalog.*; import java.util.*; class "
        + name
        + " {\n"
        + members
        + "\n}\n";
  }

  public Workbook env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** The jars that later processes run on. */
  public Workbook installedIn(Path jars) {
    lib = jars;
    return this;
  }

  /** What later commands find on standard input. */
  public Workbook typing(String lines) {
    input = lines;
    return this;
  }

  /** Runs a command in this JVM. Relative paths start at the temporary folder. */
  public CommandResult run(String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false,
            false);
    int code =
        Main.run(
            new CommandContext(console, environment, folder),
            withCourse(args).toArray(String[]::new));
    return new CommandResult(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The command as a process of its own, for signals and for other JDKs. */
  public ProcessBuilder process(Path jdk, String... args) {
    List<String> command = new ArrayList<>();
    command.add(jdk.resolve("bin/java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dworkbook.lib=" + lib));
    if (lib.equals(LIB) && jdk.equals(Path.of(System.getProperty("java.home")))) {
      Path archive = ChildJvm.archive().orElseThrow();
      command.add("-Dworkbook.archive=" + archive);
      command.add("-XX:SharedArchiveFile=" + archive + ".runner");
    }
    String classPath =
        String.join(
            File.pathSeparator, lib + "/runner/picocli.jar", lib + "/runner/*", lib + "/worker/*");
    command.addAll(List.of("-cp", classPath, Main.class.getName()));
    command.addAll(withCourse(args));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    return builder;
  }

  public ProcessBuilder process(String... args) {
    return process(Path.of(System.getProperty("java.home")), args);
  }

  private List<String> withCourse(String... args) {
    return Stream.concat(Stream.of("--course", course.toString()), Arrays.stream(args)).toList();
  }
}
