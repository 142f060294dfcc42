package workbook.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import workbook.base.ExitCode;
import workbook.course.Course;
import workbook.course.LessonFolder;
import workbook.observe.Json;

@Command(
    name = "list",
    description = "List the lessons and their exercises.",
    footer = "%nExample: ./workbook list --json")
final class ListCommand extends Subcommand {
  @Option(names = "--json", description = "Print JSON, for programs.")
  boolean json;

  @Override
  ExitCode run() {
    Course course = course();
    if (json) {
      ObjectNode listing = Json.object();
      ArrayNode lessons = listing.putArray("lessons");
      for (LessonFolder lesson : course.lessons()) {
        lessons
            .addObject()
            .put("id", lesson.id())
            .put("path", lesson.path())
            .putNull("lab")
            .putArray("exercises");
      }
      console().out().print(Json.pretty(listing));
    } else {
      course.lessons().forEach(this::print);
    }
    return ExitCode.DONE;
  }

  private void print(LessonFolder lesson) {
    console().out().printf("%3d  %-22s %s%n", lesson.number(), lesson.id(), lesson.title());
  }
}
