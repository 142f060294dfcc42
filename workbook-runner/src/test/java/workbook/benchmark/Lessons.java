package workbook.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import workbook.base.AtomicFiles;
import workbook.base.Listing;
import workbook.course.LessonFolder;

/** What instructors wait for. */
final class Lessons {
  private final Rig rig;
  private final Report report;
  private final List<LessonFolder> core;
  private final Sample baseline = new Sample();
  private final Sample verified = new Sample();

  Lessons(Rig rig, Report report) {
    this.rig = rig;
    this.report = report;
    this.core = rig.course().course().lessons().stream().filter(lesson -> !lesson.isLab()).toList();
  }

  /** One run of plain jshell for each lesson. */
  Sample baseline() throws IOException {
    for (LessonFolder lesson : baseline.isEmpty() ? core : List.<LessonFolder>of()) {
      baseline.add(rig.plainJShell(lesson.scriptFile()));
    }
    return baseline;
  }

  void verify() throws IOException {
    double first = rig.seconds(rig.workbook("verify", "--no-cache"));
    double plain = baseline().sum();
    report.faster("`verify --no-cache`, " + core.size() + " lessons", verified(), plain, 6);
    report.aside("The same the first time, when it also compiles the checkers", first, plain);
  }

  private double verified() {
    for (int runs = verified.isEmpty() ? 3 : 0; runs > 0; runs--) {
      verified.add(rig.seconds(rig.workbook("verify", "--no-cache")));
    }
    return verified.median();
  }

  void build() throws IOException {
    String out = rig.newFolder().toString();
    double uncached = rig.seconds(rig.workbook("build", "--out", out, "--no-cache"));
    Sample unchanged = new Sample();
    for (int i = 0; i < 3; i++) {
      unchanged.add(rig.seconds(rig.workbook("build", "--out", out)));
    }
    report.atMost(
        "`build` with nothing changed, against `build --no-cache`",
        Report.seconds(unchanged.median()),
        Report.seconds(uncached),
        unchanged.median() / uncached,
        0.05);
  }

  void growth() throws IOException, InterruptedException {
    List<LessonFolder> few = core.stream().filter(lesson -> lesson.number() % 4 == 0).toList();
    report.growth(
        "`verify --no-cache` of " + 10 * few.size() + " lessons, against " + few.size(),
        verifyCopies(few, 1),
        verifyCopies(few, 10));
  }

  private Rig.Cost verifyCopies(List<LessonFolder> lessons, int copies)
      throws IOException, InterruptedException {
    Path course = rig.newFolder();
    for (int i = 0; i < copies * lessons.size(); i++) {
      LessonFolder lesson = lessons.get(i % lessons.size());
      Path copy = course.resolve("lessons/" + (i + 1) + "-" + lesson.id() + "-" + i);
      for (var file : Listing.files(lesson.folder()).entrySet()) {
        AtomicFiles.write(copy.resolve(file.getKey()), Files.readAllBytes(file.getValue()));
      }
    }
    return rig.cost(rig.workbook("verify", "--no-cache", "--course", course.toString()));
  }

  void floor() throws IOException {
    double own = verified();
    Floor.seconds(core, rig);
    report.aside("`verify --no-cache`, against the floor", own, Floor.seconds(core, rig));
  }
}
