package workbook.run.labs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import workbook.base.AtomicFiles;
import workbook.base.Console;
import workbook.base.FolderListing;
import workbook.base.Hash;
import workbook.base.Installation;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;
import workbook.course.Lab;
import workbook.course.LessonFolder;
import workbook.process.Folders;
import workbook.run.workers.JvmOptions;

/**
 * The class path and flags of a lesson's JVM. For a lab, Maven resolves the libraries once, and the
 * cache lists them.
 */
public record LabResolver(Installation installation, Console console) {
  private static final String RESOLVE =
      "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";

  public JvmOptions optionsFor(LessonFolder lesson) {
    Optional<Lab> lab = lesson.lab();
    if (lab.isEmpty()) {
      return JvmOptions.core(installation, List.of());
    }
    Stream<String> core =
        installation.workerJars().stream()
            .filter(
                jar -> lab.get().without().stream().noneMatch(FolderListing.name(jar)::startsWith))
            .map(Path::toString);
    return new JvmOptions(
        Stream.concat(core, libraries(lesson, lab.get()).stream()).toList(),
        lab.get().flags(),
        Map.of());
  }

  private List<String> libraries(LessonFolder lesson, Lab lab) {
    String pom = TextFiles.read(lesson.folder().resolve("pom.xml"));
    Path folder = installation.cache().resolve("labs").resolve(lesson.id() + "-" + Hash.of(pom));
    Path list = folder.resolve("class-path.txt");
    return listed(list)
        .orElseGet(
            () -> {
              console.progress(
                  "Fetching the libraries of "
                      + lesson.name()
                      + " with Maven, this once: about "
                      + lab.download()
                      + " …");
              // A copy, so that Maven writes nothing into the course.
              AtomicFiles.write(folder.resolve("pom.xml"), pom);
              AtomicFiles.write(list, resolve(lesson, folder));
              return listed(list)
                  .orElseThrow(
                      () ->
                          WorkbookException.environment(
                              "Maven named libraries that are not there. See " + list + "."));
            });
  }

  /** Nothing if there is no list, or the Maven repository has been emptied since. */
  private static Optional<List<String>> listed(Path list) {
    return Optional.of(list)
        .filter(Files::isRegularFile)
        .map(
            file ->
                Arrays.stream(TextFiles.read(file).strip().split(File.pathSeparator))
                    .filter(jar -> !jar.isEmpty())
                    .toList())
        .filter(jars -> jars.stream().map(Path::of).allMatch(Files::exists));
  }

  private static String resolve(LessonFolder lesson, Path folder) {
    String draft = "draft-" + UUID.randomUUID();
    Path log = folder.resolve("maven.log");
    ProcessBuilder maven =
        new ProcessBuilder(
                File.separatorChar == '/' ? "mvn" : "mvn.cmd",
                "-B",
                "-q",
                RESOLVE,
                "-Dmdep.outputFile=" + draft,
                "-DincludeScope=runtime",
                "-DoutputEncoding=UTF-8")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
    try {
      if (maven.start().onExit().join().exitValue() != 0) {
        String cause =
            TextFiles.read(log)
                .lines()
                .filter(line -> line.contains("ERROR"))
                .findFirst()
                .orElse("");
        throw WorkbookException.environment(
            "Maven could not fetch what "
                + lesson.path()
                + "/pom.xml lists. Check that it can reach its repository, and see "
                + log
                + ".\n"
                + cause.replaceAll("\033\\[\\d*m", ""));
      }
      return TextFiles.read(folder.resolve(draft));
    } catch (IOException e) {
      throw WorkbookException.environment(
          "A lab needs Maven to fetch its libraries, and there is no mvn: install Maven 3.8 or newer.");
    } finally {
      Folders.delete(folder.resolve(draft));
    }
  }
}
