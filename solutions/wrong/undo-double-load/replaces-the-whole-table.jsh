// diagnosis: lost-rival
// Model-labelled: its overwrite of everything also removes what another job appends meanwhile.
import org.apache.iceberg.*;
import org.apache.iceberg.util.SnapshotUtil;

void undoRepeats(Table table) {
  List<Snapshot> history = new ArrayList<>();
  SnapshotUtil.currentAncestors(table).forEach(history::add);
  Collections.reverse(history);

  Set<String> seen = new HashSet<>();
  List<DataFile> repeats = new ArrayList<>();
  for (Snapshot snapshot : history) {
    String batch = snapshot.summary().get("batch-id");
    if (batch != null && !seen.add(batch)) {
      SnapshotChanges.builderFor(table).snapshot(snapshot).build().
          addedDataFiles().forEach(repeats::add);
    }
  }

  if (!repeats.isEmpty()) {
    var gone = repeats.stream().map(DataFile::location).toList();
    OverwriteFiles repair = table.newOverwrite().
        overwriteByRowFilter(org.apache.iceberg.expressions.Expressions.alwaysTrue());
    workbook.kit.Rows.files(table).stream().
        filter(file -> !gone.contains(file.location())).forEach(repair::addFile);
    repair.commit();
  }
}
