package workbook;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.testing.Workbook;

/** The real course verifies. */
class CourseIT {
  @TempDir Path folder;

  @Test
  void everyLessonPassesItsCheckerAndPrintsWhatWasRecorded() {
    Workbook.real(folder).run("verify", "--no-cache").exits(0).prints("✓ 07-two-writers");
  }
}
