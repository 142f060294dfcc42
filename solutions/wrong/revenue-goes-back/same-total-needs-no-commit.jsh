// diagnosis: out-of-date
// Model-labelled: It skips the commit if the total is the same, so after a free order as_of stays old.
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import workbook.kit.Shop;

TableIdentifier REVENUE = TableIdentifier.of("shop", "revenue");

void publishRevenue(Catalog catalog) {
  Table orders = catalog.loadTable(Shop.ORDERS);
  long asOf = orders.currentSnapshot().sequenceNumber();
  long total = Rows.sum(Rows.read(orders), "amount_cents");
  for (int attempt = 1; ; attempt++) {
    Table revenue = catalog.loadTable(REVENUE);
    Snapshot read = revenue.currentSnapshot();
    for (Record row : Rows.read(revenue)) {
      long theirAsOf = (Long) row.getField("as_of");
      long theirTotal = (Long) row.getField("total_cents");
      if (theirAsOf >= asOf || theirTotal == total) return;
    }
    OverwriteFiles change = revenue.newOverwrite().
        overwriteByRowFilter(Expressions.alwaysTrue()).
        addFile(Rows.write(revenue, "revenue-" + UUID.randomUUID(),
            List.of(Rows.of(revenue.schema(), asOf, total)))).
        validateNoConflictingData().
        validateNoConflictingDeletes();
    if (read != null) change.validateFromSnapshot(read.snapshotId());
    try {
      change.commit();
      return;
    } catch (ValidationException | CommitFailedException e) {
      if (attempt == 10) throw e;
    }
  }
}
