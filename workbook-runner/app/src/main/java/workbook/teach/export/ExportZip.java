package workbook.teach.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import workbook.base.WorkbookException;
import workbook.process.Folders;

/** The zip of an export: a new file, or an earlier export that nobody has changed. */
public final class ExportZip {
  private final Path file;

  public ExportZip(Path file) {
    this.file = file;
    requireOurs();
  }

  public void write(ExportContents contents) {
    Path draft = file.resolveSibling(".workbook-" + UUID.randomUUID() + ".tmp");
    try {
      Path folder = requireNonNull(file.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      // Unlike ZipOutputStream, this can mark a file as executable.
      try (FileSystem zip =
          FileSystems.newFileSystem(
              draft, Map.of("create", true, "enablePosixFileAttributes", true))) {
        for (Map.Entry<String, byte[]> entry : contents.files().entrySet()) {
          add(
              zip.getPath("/", entry.getKey()),
              entry.getValue(),
              contents.isScript(entry.getKey()));
        }
        add(
            zip.getPath("/", ExportFileList.NAME),
            ExportFileList.of(contents).text().getBytes(UTF_8),
            false);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw WorkbookException.io("write", file, e);
    } finally {
      Folders.delete(draft);
    }
  }

  private static void add(Path entry, byte[] bytes, boolean executable) throws IOException {
    Files.createDirectories(requireNonNull(entry.getParent()));
    Files.write(entry, bytes);
    Files.setPosixFilePermissions(
        entry, PosixFilePermissions.fromString(executable ? "rwxr-xr-x" : "rw-r--r--"));
  }

  private void requireOurs() {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isOurs()) {
      throw WorkbookException.badInput(
          file
              + " is not a zip as an export wrote it. Move it, or name a new file with --out FILE.");
    }
  }

  private boolean isOurs() {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (FileSystem zip = FileSystems.newFileSystem(file);
        Stream<Path> entries = Files.walk(zip.getPath("/"))) {
      Optional<ExportFileList> fileList = ExportFileList.in(zip.getPath("/"));
      if (fileList.isEmpty()) {
        return false;
      }
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        String name = entry.toString().substring(1);
        if (!name.equals(ExportFileList.NAME) && !fileList.get().covers(name, entry)) {
          return false;
        }
      }
      return true;
    } catch (ZipException | ProviderNotFoundException e) {
      return false;
    } catch (IOException e) {
      throw WorkbookException.io("read", file, e);
    }
  }
}
