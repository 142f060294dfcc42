package workbook.probe;

import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's own local file system, except that it sets no permissions, for which Hadoop runs {@code
 * chmod} or winutils.exe. Renaming is inherited untouched.
 */
final class NoPermissionsFileSystem extends LocalFileSystem {
  NoPermissionsFileSystem() {
    super(
        new RawLocalFileSystem() {
          @Override
          public void setPermission(Path path, FsPermission permission) {}
        });
  }
}
