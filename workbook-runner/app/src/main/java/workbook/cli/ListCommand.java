package workbook.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import workbook.base.ExitCode;
import workbook.course.Exercise;
import workbook.course.Exercises;
import workbook.course.LessonFolder;
import workbook.record.Json;

@Command(
    name = "list",
    description = "List the lessons and their exercises.",
    footer = "%nExample: ./workbook list --json")
final class ListCommand extends Subcommand {
  @Option(names = "--json", description = "Print JSON, for programs.")
  boolean json;

  @Override
  ExitCode run() {
    Exercises exercises = Exercises.of(course());
    if (json) {
      printJson(exercises);
    } else {
      printByPart(exercises);
    }
    return ExitCode.DONE;
  }

  private void printByPart(Exercises exercises) {
    String heading = "";
    for (LessonFolder lesson : exercises.course().lessons()) {
      String part = lesson.part();
      if (!part.isEmpty() && !part.equals(heading)) {
        console().out().println((heading.isEmpty() ? "" : "\n") + part);
        heading = part;
      }
      print(lesson, exercises.after(lesson));
    }
  }

  private void printJson(Exercises exercises) {
    ObjectNode listing = Json.object();
    ArrayNode lessons = listing.putArray("lessons");
    for (LessonFolder lesson : exercises.course().lessons()) {
      ObjectNode entry = lessons.addObject().put("id", lesson.id()).put("path", lesson.path());
      ArrayNode ids = entry.put("lab", lesson.isLab() ? lesson.id() : null).putArray("exercises");
      exercises.after(lesson).forEach(exercise -> ids.add(exercise.id()));
    }
    console().out().print(Json.pretty(listing));
  }

  private void print(LessonFolder lesson, List<Exercise> exercises) {
    console().out().printf("%3d  %-22s %s%n", lesson.number(), lesson.id(), lesson.title());
    exercises.forEach(exercise -> console().out().println("       exercise " + exercise.id()));
  }
}
