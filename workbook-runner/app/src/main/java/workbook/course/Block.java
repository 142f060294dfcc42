package workbook.course;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A piece of a step. Its text has as many lines as in the file, starting at {@code line}. */
public sealed interface Block {
  int line();

  record Prose(int line, String asciidoc) implements Block {}

  record Code(int line, String source) implements Block {
    public boolean onlyImports() {
      return source.lines().allMatch(text -> text.isBlank() || text.startsWith("import "));
    }
  }

  /** A question about the next code of its step. The explanation follows that code's output. */
  record Prediction(int line, Prose question, List<Prose> options, int right, Prose explanation)
      implements Block {}

  /** A question to answer in one's own words. */
  record Reflection(int line, Prose question, Prose modelAnswer) implements Block {}

  /** A picture of the run up to this point. */
  record Picture(int line, Kind kind, Map<String, String> attributes) implements Block {
    /** What is drawn. */
    public enum Kind {
      TREE,
      HISTORY,
      RACE,
      MATRIX,
      PLAN,
      SCHEDULES
    }

    public Optional<String> attribute(String name) {
      return Optional.ofNullable(attributes.get(name));
    }
  }
}
