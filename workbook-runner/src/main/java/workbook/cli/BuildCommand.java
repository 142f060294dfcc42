package workbook.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import workbook.base.ExitCode;
import workbook.base.Install;
import workbook.base.WorkbookException;
import workbook.course.Course;
import workbook.site.Destination;
import workbook.site.SiteBuilder;
import workbook.verify.Verdict;
import workbook.verify.Verification;

@Command(
    name = "build",
    description = "Verify the lessons, then publish them as a static site.",
    footer = "%nExample: ./workbook build --out public")
final class BuildCommand extends Subcommand {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "A new or empty folder, or an earlier site (default: build/site in the course).")
  @Nullable Path out;

  @Option(
      names = "--no-cache",
      description = "Run lessons and convert pages that have not changed, too.")
  boolean noCache;

  @Mixin LimitOptions limits = new LimitOptions();

  @Override
  ExitCode run() {
    Course course = course();
    Install install = context().install();
    Verification.Settings settings =
        new Verification.Settings(limits.forLessons(), false, !noCache, limits.keep);
    Path folder = out != null ? context().resolve(out) : course.root().resolve("build/site");
    Destination destination =
        Destination.claim(folder, course.root(), context().workingDirectory(), install.cache());
    try (SiteBuilder site = new SiteBuilder(course, install, !noCache, console())) {
      site.startAhead();
      List<Verdict> verdicts =
          new Verification(install, settings, console()).verify(course.lessons());
      if (!Verification.allPassed(verdicts)) {
        throw WorkbookException.failed("Nothing was published: every lesson must verify first.");
      }
      destination.publish(site.files(verdicts.stream().map(Verdict.Verified.class::cast).toList()));
    }
    console().out().println("The site is in " + folder);
    console().out().println("Open " + folder.resolve("index.html").toUri());
    return ExitCode.DONE;
  }
}
