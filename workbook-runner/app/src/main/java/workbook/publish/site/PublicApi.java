package workbook.publish.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import workbook.base.FolderListing;
import workbook.base.Installation;
import workbook.base.WorkbookException;
import workbook.course.Source;

/** The public packages: those that a module's pom names as its {@code public.package}. */
public final class PublicApi {
  private static final String FOLDER = "META-INF/public-api/";

  private PublicApi() {}

  /** Their sources, which the jars carry, with names such as {@code workbook/kit/Show.java}. */
  public static List<Source> sources(Installation installation) {
    return installation.allJars().stream()
        .filter(jar -> FolderListing.name(jar).startsWith("workbook-"))
        .flatMap(jar -> sourcesIn(jar).stream())
        .sorted(Comparator.comparing(Source::name))
        .toList();
  }

  private static List<Source> sourcesIn(Path jar) {
    List<Source> sources = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().startsWith(FOLDER) && !entry.isDirectory()) {
          String text = new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
          sources.add(new Source(entry.getName().substring(FOLDER.length()), text));
        }
      }
    } catch (IOException e) {
      throw WorkbookException.io("read", jar, e);
    }
    return sources;
  }
}
