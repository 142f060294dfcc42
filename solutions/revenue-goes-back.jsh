import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

TableIdentifier REVENUE = TableIdentifier.of("shop", "revenue");

void replaceRow(Table revenue, long asOf, long total) {
  OverwriteFiles change = revenue.newOverwrite().
      overwriteByRowFilter(Expressions.alwaysTrue()).
      addFile(Rows.write(revenue, "revenue", List.of(Rows.of(revenue.schema(), asOf, total)))).
      validateNoConflictingData().
      validateNoConflictingDeletes();
  if (revenue.currentSnapshot() != null) {
    change.validateFromSnapshot(revenue.currentSnapshot().snapshotId());
  }
  change.commit();
}

void publishRevenue(Catalog catalog) {
  for (int attempt = 1; ; attempt++) {
    // This comes first. Its row was made from orders that are no newer than those we read next,
    // and any later row is a conflict.
    Table revenue = catalog.loadTable(REVENUE);
    Table orders = catalog.loadTable(Shop.ORDERS);
    long asOf = orders.currentSnapshot().sequenceNumber();
    long total = Rows.sum(Rows.read(orders), "amount_cents");
    try {
      replaceRow(revenue, asOf, total);
      return;
    } catch (ValidationException e) {
      if (attempt == 5) throw e;
    }
  }
}
