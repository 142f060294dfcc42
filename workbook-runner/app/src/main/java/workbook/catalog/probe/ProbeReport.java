package workbook.catalog.probe;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import workbook.base.Console;
import workbook.base.ExitCode;
import workbook.probe.ProbeResult;

/**
 * What {@code workbook probe} prints. The components are the fields of its JSON.
 *
 * @param catalog its type or its class, and never its address
 */
@JsonPropertyOrder({"catalog", "iceberg", "tidied", "probes"})
public record ProbeReport(
    String catalog,
    String iceberg,
    @JsonProperty("tidied") boolean cleanedUp,
    List<ProbeResult> probes) {
  public String text() {
    StringBuilder text = new StringBuilder();
    text.append("Catalog: ")
        .append(Console.printable(catalog))
        .append(", through Iceberg ")
        .append(iceberg)
        .append("\n\n");
    int width = probes.stream().mapToInt(result -> result.name().length()).max().orElse(0);
    for (ProbeResult result : probes) {
      String gap = " ".repeat(width + 2 - result.name().length());
      text.append(result.name()).append(gap).append(result.text()).append('\n');
    }
    return text + "\nA fault that was observed is real. One that was not may still be there.\n";
  }

  public ExitCode exitCode() {
    if (!cleanedUp) {
      return ExitCode.BROKEN;
    } else if (has(ProbeResult.Outcome.OBSERVED)) {
      return ExitCode.FAILED;
    }
    return has(ProbeResult.Outcome.NOT_MEASURED) ? ExitCode.BROKEN : ExitCode.DONE;
  }

  private boolean has(ProbeResult.Outcome outcome) {
    return probes.stream().anyMatch(result -> result.outcome() == outcome);
  }
}
