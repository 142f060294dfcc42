package workbook.publish.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workbook.base.AtomicFiles;
import workbook.base.WorkbookException;

class SiteReplacerTest {
  private static final Map<String, String> OLD =
      Map.of("index.html", "old", "lessons/a.html", "old a", "gone/b.html", "old b");
  private static final Map<String, String> NEW =
      Map.of("index.html", "new", "lessons/a.html", "new a", "manual/c.html", "new c");
  private static final Map<String, String> MINE =
      Map.of(
          "CNAME",
          "mine",
          ".git/HEAD",
          "ref",
          "lessons/notes.txt",
          "1",
          "gone/notes.txt",
          "2",
          "manual/notes.txt",
          "3");

  /** Nothing in the product catches this, so it stops a swap as a kill would. */
  private static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  @TempDir Path folder;

  @Test
  void aKillAfterAnyChangeLeavesOneWholeSiteAndAllOfTheUsersFiles() throws IOException {
    Set<Map<String, String>> outcomes = new HashSet<>();
    boolean killed = true;
    for (int changes = 1; killed; changes++) {
      Path site = oldSite("round-" + changes);
      AtomicInteger left = new AtomicInteger(changes);
      Runnable kill =
          () -> {
            if (left.decrementAndGet() == 0) {
              throw new Killed();
            }
          };
      try {
        new SiteReplacer(site, kill).replace(bytes(NEW));
        killed = false;
      } catch (Killed e) {
        if (Files.exists(site)) {
          Map<String, String> pages = contents(site);
          pages.keySet().removeAll(MINE.keySet());
          assertThat(pages).as("before recovery").isIn(OLD, NEW);
        }
        // Through a link, which leads nowhere between the two renames.
        Path link = Files.createSymbolicLink(folder.resolve("link-" + changes), site);
        OutputFolder.claim(link, folder.resolve("course"), folder, folder.resolve("cache"));
      }
      outcomes.add(contents(site));
      assertThat(SiteFileList.children(site.getParent())).containsExactly(site);
    }
    assertThat(outcomes).containsExactlyInAnyOrder(with(OLD, MINE), with(NEW, MINE));
  }

  @Test
  void aNewPageNeverOverwritesAFileOfTheUsers() throws IOException {
    Path site = oldSite("parent");
    for (String name : List.of("CNAME", "CNAME/page.html", "manual/notes.txt", "gone")) {
      assertThatThrownBy(
              () -> new SiteReplacer(site, () -> {}).replace(bytes(with(NEW, Map.of(name, "x")))))
          .isInstanceOf(WorkbookException.class)
          .hasMessageContaining("was not written by the workbook");
      assertThat(contents(site)).isEqualTo(with(OLD, MINE));
      assertThat(SiteFileList.children(site.getParent())).containsExactly(site);
    }
  }

  @Test
  void aFailedWriteLeavesTheOldSite() throws IOException {
    Path site = oldSite("parent");
    assertThatThrownBy(
            () -> new SiteReplacer(site, () -> {}).replace(bytes(Map.of("a", "", "a/b", ""))))
        .hasMessageContaining("Cannot write");
    assertThat(contents(site)).isEqualTo(with(OLD, MINE));
    assertThat(SiteFileList.children(site.getParent())).containsExactly(site);
  }

  @Test
  void anUnchangedSiteIsLeftAloneAndADamagedOneIsMended() throws IOException {
    Path site = oldSite("parent");
    AtomicInteger changes = new AtomicInteger();
    SiteReplacer swap = new SiteReplacer(site, changes::incrementAndGet);
    swap.replace(bytes(OLD));
    assertThat(changes).hasValue(0);

    Files.delete(site.resolve("lessons/a.html"));
    swap.replace(bytes(OLD));
    assertThat(contents(site)).isEqualTo(with(OLD, MINE));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsTheUsersLinksAndTheFoldersPermissions() throws IOException {
    Path site = oldSite("parent");
    Path elsewhere = folder.resolve("elsewhere");
    AtomicFiles.write(elsewhere.resolve("kept.txt"), "kept");
    Files.createSymbolicLink(site.resolve("lessons/shared"), elsewhere);
    Files.setPosixFilePermissions(site, PosixFilePermissions.fromString("rwxr-x---"));

    new SiteReplacer(site, () -> {}).replace(bytes(NEW));

    assertThat(site.resolve("lessons/shared")).isSymbolicLink();
    assertThat(elsewhere.resolve("kept.txt")).hasContent("kept");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(site)))
        .isEqualTo("rwxr-x---");
  }

  private Path oldSite(String parent) throws IOException {
    Path site = folder.resolve(parent).resolve("site");
    new SiteReplacer(site, () -> {}).replace(bytes(OLD));
    MINE.forEach((name, text) -> AtomicFiles.write(site.resolve(name), text));
    return site;
  }

  private static Map<String, String> with(Map<String, String> some, Map<String, String> more) {
    Map<String, String> all = new TreeMap<>(some);
    all.putAll(more);
    return all;
  }

  private static SortedMap<String, byte[]> bytes(Map<String, String> texts) {
    SortedMap<String, byte[]> files = new TreeMap<>();
    texts.forEach((name, text) -> files.put(name, text.getBytes(UTF_8)));
    return files;
  }

  private static Map<String, String> contents(Path site) {
    Map<String, String> contents = FolderContents.of(site);
    assertThat(contents.remove(SiteFileList.NAME)).isNotNull();
    return contents;
  }
}
