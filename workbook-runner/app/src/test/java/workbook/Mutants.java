package workbook;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Small mechanical changes to an answer, each under a name that says what it did. */
final class Mutants {
  private static final String REFRESH = "(?m)^( *)\\w+\\.refresh\\(\\);\\n";
  private static final Map<String, String> BOUNDARIES =
      Map.of(
          " < ", " <= ",
          " <= ", " < ",
          " > ", " >= ",
          " >= ", " > ",
          "lessThan(", "lessThanOrEqual(",
          "lessThanOrEqual(", "lessThan(",
          "greaterThan(", "greaterThanOrEqual(",
          "greaterThanOrEqual(", "greaterThan(");

  private final String code;
  private final Map<String, String> found = new LinkedHashMap<>();

  private Mutants(String answer) {
    this.code = answer.replaceAll("(?m)(^| )//.*", "");
  }

  static Map<String, String> of(String answer) {
    Mutants mutants = new Mutants(answer);
    mutants.dropValidations();
    mutants.dropAndMoveRefreshes();
    mutants.dropCatches();
    mutants.shiftBoundaries();
    return mutants.found;
  }

  private void dropValidations() {
    for (MatchResult call :
        matches("\\.\\s*(validate\\w+|conflictDetectionFilter|dataSequenceNumber)\\(")) {
      add("drop " + call.group(1), replaced(call.start(), afterClosing(call.end(), '(', ')'), ""));
    }
  }

  /** A refresh moves past the next statement, and to before the last one of its block. */
  private void dropAndMoveRefreshes() {
    for (MatchResult refresh : matches(REFRESH)) {
      add("drop refresh", replaced(refresh.start(), refresh.end(), ""));
      int blockEnd = afterClosing(refresh.end(), '{', '}');
      List<Integer> starts = new ArrayList<>();
      for (MatchResult line : matches("(?m)^" + refresh.group(1) + "\\w")) {
        if (line.start() > refresh.end()
            && line.start() < blockEnd
            && !code.substring(refresh.end(), line.start()).isBlank()) {
          starts.add(line.start());
        }
      }
      for (int i = 0; i < starts.size(); i += Math.max(1, starts.size() - 1)) {
        String between = code.substring(refresh.end(), starts.get(i));
        add(
            i == 0 ? "move refresh down" : "move refresh to the end",
            replaced(refresh.start(), starts.get(i), between + refresh.group()));
      }
    }
    for (MatchResult refresh : matches("= \\w+\\.(refresh)\\(\\)")) {
      add("drop refresh", replaced(refresh.start(1), refresh.end(1), "current"));
    }
  }

  private void dropCatches() {
    for (MatchResult type : matches("(?:catch \\(|\\| )(\\w+Exception)(?= [|\\w])")) {
      add(
          "drop catch of " + type.group(1),
          replaced(type.start(1), type.end(1), "EmptyStackException"));
    }
  }

  private void shiftBoundaries() {
    for (MatchResult sign : matches(" [<>]=? |(less|greater)Than(OrEqual)?\\(")) {
      String other = BOUNDARIES.get(sign.group());
      add(
          "change " + sign.group().replaceAll("[ (]", "") + " to " + other.replaceAll("[ (]", ""),
          replaced(sign.start(), sign.end(), other));
    }
  }

  private List<MatchResult> matches(String pattern) {
    return Pattern.compile(pattern).matcher(code).results().toList();
  }

  private int afterClosing(int from, char open, char close) {
    int at = from;
    for (int depth = 1; depth > 0 && at < code.length(); at++) {
      depth += code.charAt(at) == open ? 1 : code.charAt(at) == close ? -1 : 0;
    }
    return at;
  }

  private String replaced(int from, int to, String text) {
    return code.substring(0, from) + text + code.substring(to);
  }

  private void add(String change, String mutant) {
    String name = change;
    for (int n = 2; found.containsKey(name); n++) {
      name = change + " #" + n;
    }
    found.put(name, mutant);
  }
}
