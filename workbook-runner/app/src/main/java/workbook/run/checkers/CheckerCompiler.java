package workbook.run.checkers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import workbook.base.FolderListing;
import workbook.base.Hash;
import workbook.base.Installation;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;
import workbook.course.Ids;
import workbook.course.Source;
import workbook.process.Folders;

/** Compiles the Java files of a folder, and keeps the classes in the cache. */
public final class CheckerCompiler {
  private final Installation installation;
  private final String fingerprint;
  private @Nullable StandardJavaFileManager files;

  public CheckerCompiler(Installation installation) {
    this.installation = installation;
    this.fingerprint = installation.fingerprint();
  }

  /**
   * Fails with {@code file:line} if there is no checker or it does not compile.
   *
   * @param path the folder as messages name it
   */
  public CompiledChecker compile(Path folder, String path, String id) {
    List<Source> sources =
        FolderListing.children(folder).stream()
            .filter(file -> FolderListing.name(file).endsWith(".java"))
            .map(file -> new Source(path + "/" + FolderListing.name(file), TextFiles.read(file)))
            .toList();
    Source main =
        sources.stream()
            .filter(source -> source.name().endsWith("Check.java"))
            .findFirst()
            .orElseThrow(
                () ->
                    WorkbookException.failed(
                        path
                            + " has no checker. Add "
                            + Ids.checkerClass(id)
                            + ".java, with a @Test for each claim."));
    Path classes =
        installation.cache().resolve("checkers").resolve(Hash.of(fingerprint, sources.toString()));
    if (!Files.isDirectory(classes)) {
      compileInto(classes, sources);
    }
    List<String> names =
        FolderListing.files(classes).keySet().stream()
            // JUnit finds the tests of a static nested class only if that class is named too.
            .filter(name -> name.endsWith(".class") && !name.matches(".*\\$\\d.*"))
            .map(name -> name.replaceFirst("\\.class$", "").replace('/', '.'))
            .toList();
    return new CompiledChecker(
        main.name(), classes, names, sources.stream().map(Source::text).collect(joining("\n")));
  }

  private synchronized void compileInto(Path classes, List<Source> sources) {
    Path draft = classes.resolveSibling(".draft-" + UUID.randomUUID());
    try {
      JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
      if (files == null) {
        files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, installation.allJars());
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      }
      files.setLocationFromPaths(
          StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(draft)));
      DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
      List<InMemoryJavaSource> units = sources.stream().map(InMemoryJavaSource::new).toList();
      if (!compiler
          .getTask(new StringWriter(), files, diagnostics, List.of("-proc:none", "-g"), null, units)
          .call()) {
        throw WorkbookException.failed(firstError(diagnostics));
      }
      Files.move(draft, classes, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // Another workbook may have compiled the same sources meanwhile.
      if (!Files.isDirectory(classes)) {
        throw WorkbookException.io("write", classes, e);
      }
    } finally {
      Folders.delete(draft);
    }
  }

  private static String firstError(DiagnosticCollector<JavaFileObject> diagnostics) {
    for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
      if (found.getKind() == Diagnostic.Kind.ERROR) {
        String cause = "The checker does not compile: " + found.getMessage(Locale.ROOT);
        return found.getSource() instanceof InMemoryJavaSource unit
            ? unit.source().report((int) found.getLineNumber(), cause)
            : cause;
      }
    }
    return "The checker does not compile.";
  }
}
