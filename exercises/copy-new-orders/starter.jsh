// = Copy only the new orders
//
// The analysts have a table of their own, with the same columns as the orders under other field ids.
// Write the job that feeds it. Each run appends to `copy` the orders that were committed to `main` of
// `source` since the last run, in data files of the copy's own. The first run copies all that the
// source has. Runs never overlap, and both handles may be out of date.
//
// The job remembers nothing between runs. Keep its checkpoint in the copy: in the summary of the commit
// that adds the rows, set `copied-through` to the id of the source's snapshot that you have read up to.
// A run makes at most one commit, and none if the source has no new snapshot. If the outcome of that
// commit is unknown, you may throw.
//
// * The source has at least one snapshot. It gets only appends and rewrites, also during a run, and its
// orders can come late. Do not commit to it.
// * Any of its old snapshots may have expired, but none that came after your checkpoint.
// * The analysts commit to the copy too. What they add must stay, and what they delete must not come
// back. But if they roll a commit of yours back, which they do only between runs, copy its orders
// again. The copy's snapshots are never expired.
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
