package workbook.teach.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import workbook.base.AtomicFiles;
import workbook.base.FileLocks;
import workbook.base.WorkbookException;
import workbook.record.Json;

/** The folder of one grading run's reports, which also lets the next run pick up where it ended. */
public final class ReportFolder {
  private static final int FORMAT = 1;

  private final Path folder;

  /** The {@code key} stands for the submission and all settings, and is empty until it is done. */
  public record SavedGrade(int format, String key, Grade grade) {}

  public ReportFolder(Path folder) {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw WorkbookException.badInput(folder + " is not a folder. Name one with --out DIR.");
    }
    this.folder = folder;
  }

  public void write(Grade grade, String key) {
    Path own = folder.resolve(grade.name());
    AtomicFiles.write(own.resolve("results.json"), GradescopeJson.of(grade));
    AtomicFiles.write(own.resolve("junit.xml"), JUnitXml.of(grade));
    AtomicFiles.write(own.resolve("feedback.md"), FeedbackMarkdown.of(grade));
    AtomicFiles.write(own.resolve("marks.json"), Json.write(new SavedGrade(FORMAT, key, grade)));
  }

  /** What an earlier run wrote for this name. If that is damaged, the work is done again. */
  public Optional<SavedGrade> read(String name) {
    return Json.readIfIntact(folder.resolve(name).resolve("marks.json"), SavedGrade.class)
        .filter(saved -> saved.format() == FORMAT);
  }

  /** Gets the rows under a lock, so that the last of several shards to end sees them all. */
  public Path writeGrades(List<String> exercises, Supplier<Collection<GradeRow>> rows) {
    Path file = folder.resolve("grades.csv");
    return FileLocks.holding(
        folder.resolve(".lock"),
        () -> {
          AtomicFiles.write(file, GradeRow.csv(exercises, rows.get()));
          return file;
        });
  }
}
