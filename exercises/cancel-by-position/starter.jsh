// = Cancel orders without rewriting a file
//
// Remove the orders with the given ids, in one commit. The table is at format version 2, has no
// partitions, and may have deletes already. There is at least one id, and none is repeated. Each
// of the orders is in the table, once.
//
// Its data files are too large to copy, and one of its readers does not know equality deletes. So
// add position delete files and nothing else, with their entries in the order that the spec demands:
// by file, and then by position. `newFile` gives you a file with an unused name.
//
// Rivals rewrite data files, and update orders by position, yours among them. Up to three of their
// commits can land while you work. When you return, your orders must be gone all the same, and the
// other orders and the table's history must be as the rivals left them.
//
// If the catalog fails or its reply is lost, you may let the exception out. The table must still be
// readable.

import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.encryption.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.TypeUtil;
import workbook.kit.Rows;

EncryptedOutputFile newFile(Table table) {
  String location = table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet");
  return EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
}

void cancelOrders(Table table, List<Long> orderIds) throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
