// = The nightly job, from an empty page
//
// Write the job that the shop runs every night. It gets a batch of orders, loads it, and tidies up.
// Each part earns points of its own, so begin with a plain load and build on it.
//
// The table is not partitioned, and has some orders already. It has an optional string column
// `batch`, in which each of the given `rows` has the batch's name. There is at least one row, and all
// have the same columns, which `row.struct().fields()` lists in some order. They may lack an optional
// column of the table. Two rows can be equal, and both count.
//
// Refuse:: If any row's `amount_cents` is zero or less, throw `IllegalArgumentException`, and commit
// nothing.
// Load:: Add the rows in one swap, unless the batch is loaded. It is loaded if the table has a row
// with its name, however long ago that came. One that was rolled back or cancelled does not count.
// Evolve:: The rows may have columns that the table lacks. Add those as optional columns of the same
// type, in the same swap as the rows.
// Compact:: If the table then has more than three data files, merge them into one, in a `replace`
// snapshot. Files that arrive meanwhile may stay as they are.
// Expire:: Last, expire the snapshots from before `keepSinceMillis`, but for those that a branch or a
// tag names. Keep all others.
//
// A run that finds its batch loaded still tidies up, and if nothing is left to do it commits nothing.
//
// You are not alone. At any moment others may append, cancel orders in any way, or load the same
// batch, and requests and replies get lost. Outlast two such troubles in a run, and keep the others'
// work. If the catalog is down, at whichever step, let an exception out, so that the job is run
// again.

import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void runNight(Table table, String batch, List<Record> rows, long keepSinceMillis)
    throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
