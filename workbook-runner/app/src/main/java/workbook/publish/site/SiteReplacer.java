package workbook.publish.site;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import workbook.base.AtomicFiles;
import workbook.base.FolderListing;
import workbook.base.WorkbookException;
import workbook.process.Folders;

/**
 * Replaces a site so that a kill at any moment loses nothing. The new site is written beside the
 * old, two renames exchange them, and then the user's own files move over. What is on disk always
 * tells {@link #recover} how far it got.
 */
final class SiteReplacer {
  private final Path site;
  private final Path next;
  private final Path previous;
  private final Runnable afterChange;

  /** Tests stop the swap from {@code afterChange}, which runs after each change on disk. */
  SiteReplacer(Path site, Runnable afterChange) {
    this.site = site;
    this.next = site.resolveSibling("." + FolderListing.name(site) + ".workbook-next");
    this.previous = site.resolveSibling("." + FolderListing.name(site) + ".workbook-previous");
    this.afterChange = afterChange;
  }

  /**
   * Undoes a swap that was cut short before its second rename, and finishes one cut short after.
   */
  void recover() throws IOException {
    if (Files.isDirectory(previous, LinkOption.NOFOLLOW_LINKS)) {
      if (SiteFileList.of(site).isPresent()) {
        moveUserFilesAndDeletePrevious();
      } else {
        Files.deleteIfExists(site);
        rename(previous, site);
      }
    }
    Folders.delete(next);
  }

  void replace(SortedMap<String, byte[]> files) throws IOException {
    SortedMap<String, byte[]> all = new TreeMap<>(files);
    all.put(SiteFileList.NAME, new SiteFileList(files.keySet()).bytes());
    if (isPublished(all)) {
      return;
    }
    try {
      all.forEach(
          (name, bytes) -> {
            AtomicFiles.write(next.resolve(name), bytes);
            afterChange.run();
          });
      if (Files.exists(site)) {
        requireRoom(site, next);
        keepPermissions();
        rename(site, previous);
      }
      rename(next, site);
    } catch (IOException | WorkbookException e) {
      recover();
      throw e;
    }
    recover();
  }

  private boolean isPublished(Map<String, byte[]> files) throws IOException {
    for (Map.Entry<String, byte[]> entry : files.entrySet()) {
      Path file = site.resolve(entry.getKey());
      if (!Files.isRegularFile(file)
          || !Arrays.equals(Files.readAllBytes(file), entry.getValue())) {
        return false;
      }
    }
    return true;
  }

  private static void requireRoom(Path old, Path successor) throws IOException {
    for (String name : SiteFileList.additions(old, successor)) {
      Path wanted = successor.resolve(name);
      Path taken = wanted;
      while (!Files.exists(taken, LinkOption.NOFOLLOW_LINKS)) {
        taken = requireNonNull(taken.getParent());
      }
      if (taken.equals(wanted) || !Files.isDirectory(taken)) {
        throw WorkbookException.badInput(
            old.resolve(name)
                + " was not written by the workbook, and the site needs its name. Move it, and build again.");
      }
    }
  }

  private void keepPermissions() throws IOException {
    if (Files.getFileAttributeView(site, PosixFileAttributeView.class) != null) {
      Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(site);
      if (!permissions.equals(Files.getPosixFilePermissions(next))) {
        Files.setPosixFilePermissions(next, permissions);
      }
    }
  }

  private void moveUserFilesAndDeletePrevious() throws IOException {
    requireRoom(previous, site);
    for (String name : SiteFileList.additions(previous, site)) {
      Path target = site.resolve(name);
      Files.createDirectories(requireNonNull(target.getParent()));
      rename(previous.resolve(name), target);
    }
    // The manifest goes last: without it, the old pages would pass for the user's files.
    for (Path child : SiteFileList.children(previous)) {
      if (!child.endsWith(SiteFileList.NAME)) {
        Folders.delete(child);
        if (Files.exists(child, LinkOption.NOFOLLOW_LINKS)) {
          throw new AccessDeniedException(child.toString());
        }
        afterChange.run();
      }
    }
    Files.deleteIfExists(previous.resolve(SiteFileList.NAME));
    afterChange.run();
    Files.delete(previous);
  }

  private void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    afterChange.run();
  }
}
