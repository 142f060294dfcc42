package workbook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.base.AtomicFiles;
import workbook.base.Installation;
import workbook.testing.CommandResult;
import workbook.testing.Jdks;
import workbook.testing.Workbook;

/** The kit, the class path and the JDK are in the cache's key. {@link VerifyIT} has the rest. */
@Tag("slow")
class CacheKeyIT {
  @TempDir Path folder;
  private Installation copy;
  private Workbook workbook;

  @BeforeEach
  void aCachedLessonAndJarsToChange() throws IOException {
    Installation real = Installation.locate(Map.of());
    copy = new Installation(folder.resolve("lib"), folder.resolve("cache"));
    for (Path jar : real.allJars()) {
      Path link = copy.lib().resolve(real.lib().relativize(jar));
      Files.createDirectories(link.getParent());
      Files.createSymbolicLink(link, jar);
    }
    workbook =
        Workbook.in(folder).lesson("1-brew", "System.out.println(1);").installedIn(copy.lib());
    workbook.run("verify", "--update").exits(0);
    CommandResult.of(workbook.process("verify")).exits(0).prints("(cached)");
  }

  @Test
  void aChangeToTheKitOrALibraryRunsTheLessonAgainEvenAtTheSameSize() throws IOException {
    for (String name : List.of("workbook-kit-1.0.0.jar", "iceberg-core.jar")) {
      Path jar =
          copy.workerJars().stream().filter(j -> j.toString().endsWith(name)).findFirst().get();
      byte[] bytes = Files.readAllBytes(jar);
      // The time of its first entry, which no reader minds.
      bytes[new String(bytes, ISO_8859_1).indexOf("PK\3\4") + 10] ^= 1;
      AtomicFiles.write(jar, bytes);
      runsAgain(workbook.process("verify"));
    }
    Files.copy(copy.lib().resolve("worker/jspecify.jar"), copy.lib().resolve("worker/more.jar"));
    runsAgain(workbook.process("verify"));
  }

  @Test
  void anotherJdkRunsTheLessonAgain() {
    Path jdk = Jdks.assume25();
    assumeTrue(Runtime.version().feature() != 25);
    runsAgain(workbook.process(jdk, "verify"));
  }

  @Test
  void pruningKeepsWhatIsRecentAndWhatTookADownload() throws IOException {
    List<Path> old = List.of(copy.cache().resolve("pages/old"), copy.cache().resolve("labs/old"));
    for (Path file : old) {
      AtomicFiles.write(file, "");
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }

    copy.pruneCache();

    assertThat(old.stream().filter(Files::exists)).containsExactly(old.get(1));
    workbook.run("verify").exits(0).prints("(cached)");
  }

  private static void runsAgain(ProcessBuilder verify) {
    CommandResult.of(verify).exits(0).warns("Running 1-brew").neverSays("(cached)");
  }
}
