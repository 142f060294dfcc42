package workbook.probe;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import java.util.TreeMap;

/** One line of a catalog's report: the figures by name, and the same in words. */
public record Reading(String name, Outcome outcome, Map<String, Number> figures, String text) {
  /** What came of a measurement. */
  public enum Outcome {
    @JsonProperty("observed")
    OBSERVED,
    @JsonProperty("not-observed")
    NOT_OBSERVED,
    @JsonProperty("not-offered")
    NOT_OFFERED,
    @JsonProperty("measured")
    MEASURED,
    @JsonProperty("not-measured")
    NOT_MEASURED
  }

  public Reading {
    figures = new TreeMap<>(figures);
  }

  static Reading of(String name, Finding finding) {
    if (finding instanceof Finding.Counted counted) {
      return new Reading(
          name,
          counted.faults() > 0 ? Outcome.OBSERVED : Outcome.NOT_OBSERVED,
          Map.of("faults", counted.faults(), "tries", counted.tries()),
          finding.text());
    }
    return new Reading(name, Outcome.NOT_OFFERED, Map.of(), finding.text());
  }

  static Reading failed(String name, String cause) {
    return new Reading(name, Outcome.NOT_MEASURED, Map.of(), "not measured: " + cause);
  }

  Reading with(Map<String, Number> more, String words) {
    Map<String, Number> all = new TreeMap<>(figures);
    all.putAll(more);
    return new Reading(name, outcome, all, text + words);
  }
}
