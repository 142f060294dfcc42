package workbook.course;

import java.util.List;
import java.util.Map;

/**
 * A parsed {@code lesson.jsh}.
 *
 * @param attributes the {@code :name: value} lines under the title
 * @param steps the first is always {@code intro}: all that stands before the first heading
 */
public record Script(
    Source source, String title, Map<String, String> attributes, List<Step> steps) {
  /** What a step needs of a REST catalog, as marked after its name: {@code [#torn.kit-server]}. */
  public enum Requirement {
    NOTHING,
    KIT_SERVER,
    MULTI_TABLE
  }

  /** A section of a lesson, with or without code. */
  public record Step(
      String name, String title, int line, Requirement requirement, List<Block> blocks) {
    public List<Block.Code> code() {
      return blocks.stream()
          .filter(Block.Code.class::isInstance)
          .map(Block.Code.class::cast)
          .toList();
    }
  }

  /** The part of the course that this lesson belongs to, or empty. */
  public String part() {
    return attributes.getOrDefault("part", "");
  }

  /** Whether the lesson is written to run against the user's own REST catalog too. */
  public boolean takesAnyRestCatalog() {
    return "true".equals(attributes.get("any-rest-catalog"));
  }

  public String summary() {
    return attributes.getOrDefault("summary", "");
  }
}
