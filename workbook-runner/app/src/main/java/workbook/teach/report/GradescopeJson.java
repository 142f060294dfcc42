package workbook.teach.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import workbook.record.Json;

/** Gradescope's {@code results.json}. */
final class GradescopeJson {
  private GradescopeJson() {}

  static String of(Grade grade) {
    ObjectNode results = Json.object();
    // With no score at all, Gradescope shows a failure of the autograder, and no zero.
    boolean scored = grade.status() != Grade.Status.UNGRADED;
    if (scored) {
      results.put("score", grade.score());
    }
    results.put("execution_time", Math.round(grade.seconds()));
    // As text, or List<Record> would be read as HTML.
    results
        .put("output", (grade.headline() + ". " + grade.conditions() + "\n" + grade.note()).strip())
        .put("output_format", "text");
    results
        .putObject("extra_data")
        .put("status", grade.status().word())
        .put("seed", grade.seed())
        .put("sandbox", grade.sandbox());
    ArrayNode tests = results.putArray("tests");
    for (Grade.ExerciseGrade entry : scored ? grade.entries() : List.<Grade.ExerciseGrade>of()) {
      tests
          .addObject()
          .put("name", entry.exercise())
          .put("number", Integer.toString(tests.size()))
          .put("score", entry.result().score())
          .put("max_score", entry.result().maxScore())
          .put("status", entry.result().passed() ? "passed" : "failed")
          .put("output", entry.details())
          .put("output_format", "text")
          .put("visibility", "visible");
    }
    return Json.pretty(results);
  }
}
