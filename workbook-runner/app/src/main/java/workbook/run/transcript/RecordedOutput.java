package workbook.run.transcript;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The format of {@code output.txt}: a header line, then each step's output under its name. */
public final class RecordedOutput {
  private static final String HEADER = "# Recorded by 'workbook verify --update'. Format 1.\n";
  private static final String STEP = "== ";
  private static final int MAX_DIFF_LINES = 40;

  private RecordedOutput() {}

  public static String of(Transcript transcript) {
    StringBuilder text = new StringBuilder(HEADER);
    for (Transcript.Step step : transcript.steps()) {
      if (!step.output().isEmpty()) {
        // A backslash goes before a printed line that would pass for a heading.
        text.append("\n" + STEP + step.name() + "\n");
        text.append(step.output().replaceAll("(?dm)^(?=\\\\*== )", "\\\\"));
      }
    }
    return text.toString();
  }

  /** A diff under the name of each step that differs, or empty if the texts are the same. */
  public static String differences(String recorded, String actual) {
    if (recorded.equals(actual)) {
      return "";
    }
    Map<String, List<String>> before = steps(recorded);
    Map<String, List<String>> after = steps(actual);
    Set<String> names = new LinkedHashSet<>(after.keySet());
    names.addAll(before.keySet());
    StringBuilder report = new StringBuilder();
    for (String name : names) {
      report.append(
          diff(name, before.getOrDefault(name, List.of()), after.getOrDefault(name, List.of())));
    }
    // What is left is the order of the steps, or the blank lines between them.
    return report.isEmpty()
        ? diff(
            "the file's layout", List.of(recorded.split("\n", -1)), List.of(actual.split("\n", -1)))
        : report.toString();
  }

  private static String diff(String name, List<String> before, List<String> after) {
    if (before.equals(after)) {
      return "";
    }
    List<String> lines =
        UnifiedDiffUtils.generateUnifiedDiff("", "", before, DiffUtils.diff(before, after), 2)
            .stream()
            .skip(3)
            .map(line -> line.startsWith("@@") ? "…" : line)
            .toList();
    String more =
        lines.size() > MAX_DIFF_LINES
            ? "\n… and " + (lines.size() - MAX_DIFF_LINES) + " more lines"
            : "";
    return name
        + "\n"
        + (lines.stream().limit(MAX_DIFF_LINES).collect(joining("\n")) + more).indent(2);
  }

  private static Map<String, List<String>> steps(String text) {
    Map<String, List<String>> steps = new LinkedHashMap<>();
    String[] sections = text.split("(?dm)^" + STEP, -1);
    steps.put("the header", sections[0].stripTrailing().lines().toList());
    for (String section : Arrays.asList(sections).subList(1, sections.length)) {
      List<String> lines = section.replaceFirst("\n+\\z", "").lines().toList();
      if (!lines.isEmpty()) {
        steps.put("step " + lines.get(0), lines.subList(1, lines.size()));
      }
    }
    return steps;
  }
}
