// diagnosis: went-back
// Model-labelled: it compares with one version of the row, and validates from a later one.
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
    Table orders = catalog.loadTable(Shop.ORDERS);
    long asOf = orders.currentSnapshot().sequenceNumber();
    long total = Rows.sum(Rows.read(orders), "amount_cents");
    if (Rows.sum(Rows.read(catalog.loadTable(REVENUE)), "as_of") >= asOf) return;
    try {
      replaceRow(catalog.loadTable(REVENUE), asOf, total);
      return;
    } catch (ValidationException e) {
      if (attempt == 5) throw e;
    }
  }
}
