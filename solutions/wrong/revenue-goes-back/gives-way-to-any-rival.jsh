// diagnosis: out-of-date
// Model-labelled: it takes a refusal to mean that a newer row is in, but the winner may have been a slow server.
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
  Table revenue = catalog.loadTable(REVENUE);
  Table orders = catalog.loadTable(Shop.ORDERS);
  long asOf = orders.currentSnapshot().sequenceNumber();
  long total = Rows.sum(Rows.read(orders), "amount_cents");
  try {
    replaceRow(revenue, asOf, total);
  } catch (ValidationException e) {
    // Another server has done the work.
  }
}
