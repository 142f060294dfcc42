package workbook.catalog.connect;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import workbook.base.FolderListing;
import workbook.base.WorkbookException;
import workbook.course.Course;
import workbook.course.LessonFolder;
import workbook.run.labs.LabResolver;
import workbook.run.workers.JvmOptions;

/**
 * The class path for a catalog: the core, a lab's libraries if they have its client, and the
 * user's.
 */
public record CatalogClassPath(
    LabResolver labResolver, Supplier<Course> course, List<String> given) {
  public JvmOptions of(CatalogFile file) {
    if (file.type().equals("hive") && !isGiven("org/apache/iceberg/hive/HiveCatalog.class")) {
      return withLab("hive-metastore", "Hive's client", file);
    } else if (file.uri().startsWith("jdbc:postgresql:")
        && !isGiven("org/postgresql/Driver.class")) {
      return withLab("postgres-catalog", "PostgreSQL's driver", file);
    }
    return JvmOptions.core(labResolver.installation(), given);
  }

  private JvmOptions withLab(String id, String client, CatalogFile file) {
    LessonFolder lab =
        course.get().lessons().stream()
            .filter(lesson -> lesson.id().equals(id))
            .findFirst()
            .orElseThrow(
                () ->
                    WorkbookException.badInput(
                        file.file()
                            + ": this needs "
                            + client
                            + ", and the course has no lab "
                            + id
                            + " to take it from. Give its jars with --class-path."));
    JvmOptions own = labResolver.optionsFor(lab);
    return new JvmOptions(
        Stream.concat(own.classPath().stream(), given.stream()).toList(), own.flags(), Map.of());
  }

  private boolean isGiven(String resource) {
    URL[] urls =
        given.stream()
            .flatMap(CatalogClassPath::expand)
            .map(CatalogClassPath::url)
            .toArray(URL[]::new);
    try (URLClassLoader loader = new URLClassLoader(urls, null)) {
      return loader.findResource(resource) != null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Stream<Path> expand(String entry) {
    return entry.endsWith("*")
        ? FolderListing.children(Path.of(entry.substring(0, entry.length() - 1))).stream()
        : Stream.of(Path.of(entry));
  }

  private static URL url(Path path) {
    try {
      return path.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
