package workbook.publish.site;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import workbook.course.Script;
import workbook.course.Source;
import workbook.run.verify.LessonVerdict;

/** An index from the exceptions that lessons printed to the steps that produce them. */
final class ErrorsPage {
  private static final Pattern PRINTED = Pattern.compile("\\b(\\w+Exception): (.+)");

  /** Iceberg wraps these or words them itself; bare, they are faults that a lesson made up. */
  private static final Set<String> NOT_ICEBERGS = Set.of("IOException", "UncheckedIOException");

  private ErrorsPage() {}

  /** Nothing, if no lesson printed an exception. */
  static Optional<Page> of(PageSource origin, List<LessonVerdict.Verified> lessons) {
    Map<String, Map<String, Set<String>>> byType = new TreeMap<>();
    for (LessonVerdict.Verified lesson : lessons) {
      for (Script.Step step : lesson.script().steps()) {
        String output = lesson.transcript().step(step.name()).orElseThrow().output();
        String link =
            IndexPage.xref(
                PageSource.of(lesson.lesson()).path(),
                step.name(),
                "Lesson " + lesson.lesson().number() + ": " + step.title());
        for (MatchResult found : PRINTED.matcher(output).results().toList()) {
          if (!NOT_ICEBERGS.contains(found.group(1))) {
            byType
                .computeIfAbsent(found.group(1), unused -> new TreeMap<>())
                .computeIfAbsent(general(found.group(2)), unused -> new LinkedHashSet<>())
                .add(link);
          }
        }
      }
    }
    if (byType.isEmpty()) {
      return Optional.empty();
    }
    PageWriter out = new PageWriter(origin, new Source(origin.name(), ""));
    out.add(
        "= Error messages",
        "",
        "Each of these was printed by a verified run. Follow its link to see what causes it, and the fix.");
    byType.forEach(
        (type, messages) -> {
          out.add("", "== " + type);
          messages.forEach(
              (message, links) ->
                  out.add(
                      "",
                      VerbatimBlock.text("message", message),
                      "",
                      "* " + String.join("\n* ", links)));
        });
    return Optional.of(out.page());
  }

  /** The message without what is particular to one lesson: paths, ids, filters and table names. */
  private static String general(String message) {
    return message
        .replaceAll("\\(?ref\\(name=.*", "…")
        .replaceAll(
            "\\[?\\w+:/*<?scratch>\\S*|<(snapshot|uuid|time|port|size)[^<>]*>|\\bshop\\.\\w+|\\b\\d+ != \\d+",
            "…")
        .replace("… != …", "…");
  }
}
