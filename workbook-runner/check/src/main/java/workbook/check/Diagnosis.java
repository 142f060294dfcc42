package workbook.check;

import org.assertj.core.description.Description;
import org.assertj.core.description.TextDescription;

/**
 * Names the idea that a wrong answer missed.
 *
 * @since 1.0
 */
public final class Diagnosis {
  private Diagnosis() {}

  /**
   * A description for AssertJ's {@code as}.
   *
   * @param id what a wrong answer names in its {@code // diagnosis:} line
   * @param text what the student reads
   */
  public static Description diagnosis(String id, String text) {
    return new TextDescription("⟦%s⟧%s⟦⟧", id, text);
  }
}
