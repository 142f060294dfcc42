package workbook.run.workers;

import java.time.Duration;

/** What one script may use. */
public record ScriptLimits(Duration time, int scriptBytes, int outputBytes, int heapMebibytes) {
  /** For someone at a terminal, who can press Ctrl-C instead. */
  public ScriptLimits withoutTimeLimit() {
    return new ScriptLimits(Duration.ofDays(365), scriptBytes, outputBytes, heapMebibytes);
  }
}
