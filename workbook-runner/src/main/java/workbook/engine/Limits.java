package workbook.engine;

import java.time.Duration;

/** What one script may use. */
public record Limits(Duration time, int scriptBytes, int outputBytes, int heapMebibytes) {
  /** For someone at a terminal, who can press Ctrl-C instead. */
  public Limits withoutTimeLimit() {
    return new Limits(Duration.ofDays(365), scriptBytes, outputBytes, heapMebibytes);
  }
}
