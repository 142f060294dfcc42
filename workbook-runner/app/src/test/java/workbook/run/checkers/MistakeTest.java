package workbook.run.checkers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static workbook.check.Diagnosis.diagnosis;

import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class MistakeTest {
  private static Mistake of(ThrowingCallable assertion) {
    return Mistake.of(catchThrowableOfType(AssertionError.class, assertion), 1);
  }

  @Test
  void showsExpectedAndActualBeforeTheAdvice() {
    Mistake mistake = of(() -> assertThat(3L).as(diagnosis("id", "100% [sure]?")).isEqualTo(5L));

    assertThat(mistake).isEqualTo(new Mistake("id", 1, "100% [sure]?", "Expected: 5\nActual:   3"));
  }

  @Test
  void putsEachValueBesideItsLabel() {
    assertThat(of(() -> assertThat(List.of(1L, 2L)).doesNotContain(2L)).facts())
        .isEqualTo("Actual: [1, 2]\nExpected not to contain: [2]\nbut found: [2]");
  }

  @Test
  void leavesOutTheFramesThatAssertJNests() {
    Exception spilt = new IllegalStateException("spilt", new ArithmeticException("no cups"));
    List<ThrowingCallable> assertions =
        List.of(
            () -> assertThat(spilt).isInstanceOf(Error.class),
            () -> assertThat(spilt).hasMessage("poured"),
            () -> assertThat(List.of("spilt")).allSatisfy(cup -> assertThat(cup).isEmpty()),
            () -> assertSoftly(softly -> softly.assertThat("spilt").isEmpty()));

    for (ThrowingCallable assertion : assertions) {
      assertThat(FailureMessages.message(catchThrowableOfType(AssertionError.class, assertion)))
          .contains("spilt")
          .doesNotContain(".java:", "remaining lines", " more");
      assertThat(of(assertion).facts()).contains("spilt").doesNotContain(".java:");
    }
  }

  @Test
  void saysNothingOfABareBoolean() {
    assertThat(
            of(() -> assertThat(Boolean.parseBoolean("no")).as(diagnosis("id", "Why.")).isTrue())
                .text())
        .isEqualTo("Why.");
  }
}
