// = Add a column to both tables, or to neither
//
// Add an optional string column with the given name to both tables, in one commit. The name has no
// dot, and neither table has it yet.
//
// A rival may get in first, on either table. Then you have a choice: try again, or let
// `CommitFailedException` out with neither table changed by you. Whichever you choose, keep all
// that the tables had and all that the rival committed, and never return normally without the
// column. If the rival takes that very name, any exception will do.
//
// If the outcome of your commit is unknown, find it out, or let `CommitStateUnknownException` out.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;

void addColumnToBoth(
    RESTCatalog catalog, TableIdentifier first, TableIdentifier second, String column) {
  throw new UnsupportedOperationException("Write your answer here");
}
