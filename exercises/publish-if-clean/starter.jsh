// = Publish a branch, if it is clean
//
// A loader has created the branch from a snapshot of `main`, has made one or more appends to it, and
// has finished. Audit it: no order on the branch may have an `amount_cents` above 5000.
//
// * If one has, return `false` and commit nothing, so that somebody can look into it.
// * Otherwise get the branch's new orders into `main`, each once and all in the same commit. Remove the
// branch, and return `true`.
//
// The kiosks append to `main` all day. They may have done so since the branch was created, and can get
// in at any moment of your work, up to twice. All orders of `main` are clean, and must stay. Leave other
// refs and the table's old snapshots alone. None has expired, and
// `SnapshotUtil.currentAncestorIds(table)` lists the ids of those that `main` has.
//
// If the outcome of a commit is unknown you may throw, but the load must not be lost or doubled.

import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.Rows;

boolean publishIfClean(Table table, String branch) {
  throw new UnsupportedOperationException("Write your answer here");
}
