// = Add a column, although a rival keeps winning
//
// Add an optional string column with the given name, which has no dots, to the table.
//
// Another team is changing the same table. Its commits can land just before yours, up to three
// times in a row, and your column must get in all the same. Keep all that the table had and all
// that the rival committed.
//
// If you lose more often than that you may give up, but never in silence: whenever the column was
// not added, an exception must reach the caller. That also holds if the commit fails for another
// reason, or if a required column or one of another type has the name, or takes it while you work.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void addColumnWithRetry(Catalog catalog, TableIdentifier id, String column) {
  throw new UnsupportedOperationException("Write your answer here");
}
