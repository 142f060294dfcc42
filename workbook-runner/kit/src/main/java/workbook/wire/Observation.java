package workbook.wire;

import java.util.List;
import workbook.record.Event;
import workbook.record.TableState;

/**
 * What happened in a scratch folder since the last look.
 *
 * @param stamps the snapshots and metadata files that are new, committed or not
 */
public record Observation(
    List<Event> events, List<TableState> changed, List<String> dropped, List<Stamp> stamps) {

  /** When a snapshot was made, or a metadata file with no new snapshot, whose id is then empty. */
  public record Stamp(String snapshotId, long millis) {}
}
