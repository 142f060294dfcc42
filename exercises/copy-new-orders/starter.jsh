// = Copy only the new orders
//
// The analysts have a table of their own, with the same columns as the orders. Write the job that
// feeds it. Each run appends to `copy` the orders that were committed to `source` since the last run,
// in data files of the copy's own. The first run copies all that the source has.
//
// The job remembers nothing between runs. Keep its checkpoint in the copy: in the summary of the commit
// that adds the rows, set `copied-through` to the id of the source's snapshot that you have read up to.
// A run makes at most one commit, and none if the source has no new snapshot.
//
// * The source has at least one snapshot. It gets only appends and rewrites, and its orders can come
// late. Do not commit to it.
// * Its old snapshots may have expired, but none that came after your checkpoint.
// * The analysts commit to the copy too. What they add must stay, and what they delete must not come
// back. The copy's snapshots are never expired.
//
// `Rows.writeAll(copy, name, rows)` writes the data files, and none if there are no rows.

import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.Rows;

List<Record> rowsOf(Table table, DataFile file) {
  return Rows.read(FormatModelRegistry.
      <Record, Object>readBuilder(file.format(), Record.class, table.io().newInputFile(file)).
      project(table.schema()).
      build());
}

void copyNewOrders(Table source, Table copy) throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
