package workbook.run.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RecordedOutputTest {
  @Test
  void silentStepsAreLeftOutAndPrintedHeadingsAreEscaped() {
    assertThat(recorded("", "== pour\n")).endsWith("Format 1.\n\n== pour\n\\== pour\n");
  }

  @Test
  void driftStandsUnderItsStep() {
    assertThat(
            RecordedOutput.differences(recorded("same\n", "a\nb\n"), recorded("same\n", "a\nc\n")))
        .isEqualTo("step pour\n   a\n  -b\n  +c\n");
  }

  @Test
  void aLongDiffIsCut() {
    assertThat(RecordedOutput.differences(recorded("a\n", ""), recorded("b\n".repeat(99), "")))
        .endsWith("… and 60 more lines\n");
  }

  @Property(seed = "5", tries = 500)
  void everyChangeOfOutputIsDrift(
      @ForAll("outputs") String a,
      @ForAll("outputs") String b,
      @ForAll("outputs") String c,
      @ForAll("outputs") String d) {
    assertThat(RecordedOutput.differences(recorded(a, b), recorded(c, d)).isEmpty())
        .isEqualTo(a.equals(c) && b.equals(d));
  }

  @Provide
  Arbitrary<String> outputs() {
    return Arbitraries.of("\n", " \n", "a\n", "== pour\n", "\\== pour\n")
        .list()
        .ofMaxSize(3)
        .map(lines -> String.join("", lines));
  }

  private static String recorded(String grind, String pour) {
    return RecordedOutput.of(
        new Transcript(
            Transcript.FORMAT,
            "coffee",
            "",
            Map.of(),
            List.of(step("grind", grind), step("pour", pour))));
  }

  private static Transcript.Step step(String name, String output) {
    return new Transcript.Step(
        name, List.of(new Transcript.Cell(output, List.of(), List.of(), List.of())));
  }
}
