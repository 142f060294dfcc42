package workbook.publish.preview;

import static java.util.stream.Collectors.joining;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import workbook.base.FolderListing;
import workbook.base.WorkbookException;

/** Waits for a change to a course's sources. It polls, which works with every editor and disk. */
public final class SourceWatch {
  private static final long POLL_MILLIS = 200;

  private final Path course;
  private String seen;

  public SourceWatch(Path course) {
    this.course = course;
    this.seen = fileListing();
  }

  /** Returns once the sources differ from the last time, and have stopped changing. */
  public void awaitChange() throws InterruptedException {
    String last = seen;
    for (String now = fileListing(); now.equals(seen) || !now.equals(last); now = fileListing()) {
      last = now;
      Thread.sleep(POLL_MILLIS);
    }
    seen = last;
  }

  private String fileListing() {
    try {
      return Stream.of("lessons", "exercises", "solutions", "site")
          .flatMap(folder -> FolderListing.files(course.resolve(folder)).values().stream())
          .map(file -> file + " " + file.toFile().length() + " " + file.toFile().lastModified())
          .collect(joining("\n"));
    } catch (WorkbookException | UncheckedIOException e) {
      // A folder went away in the middle of the listing.
      return "";
    }
  }
}
