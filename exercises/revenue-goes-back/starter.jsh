// = The revenue that sometimes goes back in time
//
// A dashboard reads the table `shop.revenue`. Its one row has `total_cents`, the sum of `amount_cents`
// in one snapshot of `shop.orders`, and `as_of`, that snapshot's sequence number. Several servers call
// `publishRevenue` to bring it up to date. The method validates its commit, and passes every test with
// a rival at the swap. Yet now and then the dashboard goes back to an older total. Fix it.
//
// * Each snapshot that you commit to `shop.revenue` must have exactly one row, whose total is right for
// its `as_of`. That `as_of` must not be lower than the one in the row that you replace.
// * When you return, the row must be at least as new as the orders were when you were called. If it is
// that new already, you need not commit.
// * Kiosks append orders at any moment. Other servers keep the same rules, but may be slow, and publish
// a row that is older than yours. Up to three of their commits to `shop.revenue` can land while you
// work, and no exception may get out.
//
// `shop.orders` has a snapshot: do not commit to it. `shop.revenue` may have none yet. Keep its history.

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
    try {
      replaceRow(catalog.loadTable(REVENUE), asOf, total);
      return;
    } catch (ValidationException e) {
      if (attempt == 5) throw e;
    }
  }
}
