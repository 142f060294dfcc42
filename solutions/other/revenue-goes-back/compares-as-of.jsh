import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

TableIdentifier REVENUE = TableIdentifier.of("shop", "revenue");

boolean offer(Table revenue, Record row) {
  revenue.refresh();
  if (Rows.sum(Rows.read(revenue), "as_of") >= (Long) row.getField("as_of")) {
    return true;
  }
  Snapshot seen = revenue.currentSnapshot();
  OverwriteFiles change = revenue.newOverwrite().addFile(Rows.write(revenue, "row", List.of(row)));
  Rows.files(revenue).forEach(change::deleteFile);
  change.validateWith(ancestors -> {
    Iterator<Snapshot> newestFirst = ancestors.iterator();
    return !newestFirst.hasNext() || (seen != null && newestFirst.next().snapshotId() == seen.snapshotId());
  });
  try {
    change.commit();
    return true;
  } catch (ValidationException e) {
    return false;
  }
}

void publishRevenue(Catalog catalog) {
  Table orders = catalog.loadTable(Shop.ORDERS);
  Table revenue = catalog.loadTable(REVENUE);
  Record row = Rows.of(revenue.schema(),
      orders.currentSnapshot().sequenceNumber(), Rows.sum(Rows.read(orders), "amount_cents"));
  while (!offer(revenue, row)) {}
}
