package workbook.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import workbook.base.FolderListing;
import workbook.base.TextFiles;

/** Compares the licence notices in a {@code lib} folder with the libraries beside them. */
public final class BundledNotices {
  private BundledNotices() {}

  public static void assertMatchTheJars(Path lib) {
    List<String> jars =
        Stream.of("worker", "runner")
            .flatMap(side -> FolderListing.children(lib.resolve(side)).stream())
            .map(FolderListing::name)
            .filter(name -> !name.startsWith("workbook-"))
            .toList();
    List<Path> notices = FolderListing.children(lib.resolve("licenses"));
    List<String> listed =
        notices.stream()
            .filter(Files::isRegularFile)
            .flatMap(list -> TextFiles.read(list).lines())
            .filter(line -> line.contains(" Licence: "))
            .toList();

    assertThat(listed)
        .map(line -> line.split(":")[0] + ".jar")
        .hasSameElementsAs(jars.stream().map(BundledNotices::withoutClassifier).toList());
    assertThat(listed).noneMatch(line -> line.matches("(?i).*Licence: (unknown.*)?"));
    assertThat(notices.stream().filter(Files::isDirectory))
        .map(folder -> FolderListing.name(folder) + ".jar")
        .isSubsetOf(jars);
    assertThat(lib.resolve("licenses/iceberg-core/NOTICE")).content().contains("Apache Iceberg");
    assertThat(lib.resolve("licenses/iceberg-core/LICENSE")).content().contains("Apache License");
  }

  private static String withoutClassifier(String jar) {
    return jar.replace("orc-core-nohive", "orc-core").replace("jffi-native", "jffi");
  }
}
