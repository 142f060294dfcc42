// = Undo a bad write, and keep what came after it
//
// Somebody ran a test job against the real table of orders. In one overwrite, it replaced every
// order with test data. It may have gone unnoticed for a while: since then, any number of good
// appends of new orders may have landed, and nothing else. So the bad write is the table's most
// recent overwrite. The table was not empty before it, and has no partitions or delete files. All
// its snapshots have the same columns.
//
// Repair the table. It must end up with the orders that it had just before the bad write and those
// that were appended after it, each of them once, and with none of the test data. Test orders may
// have the ids and values of real ones. Every snapshot must stay readable, the bad one too. Nobody
// else writes during the repair, and you may commit more than once.

import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

void undoBadWrite(Table orders) throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
