// = Move a table to another catalog
//
// A table is handed over to another team, which has a JDBC catalog of its own. `open(targetName)`
// connects to it. Move the table there, under the same identifier, whether or not the target has
// its namespace yet. The table's writers have been stopped.
//
// Afterwards the target must have the very same table, as it is now and with all its history, and
// the source must no longer have it. The source's other tables stay as they are.
//
// The target may have another table of that name already. Then let `AlreadyExistsException` reach
// the caller, with both tables still in their catalogs and unchanged. You may do the same if an
// earlier attempt has left an entry there, which can be out of date.
//
// Either catalog may also fail, before or after it has made a change, and may stay down. Whatever
// happens, at least one of them must keep the table, with its files. Return normally only if the
// move is complete.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.jdbc.JdbcCatalog;
import workbook.kit.*;

JdbcCatalog open(String name) {
  var catalog = new JdbcCatalog();
  catalog.initialize(name, Scratch.properties(Scratch.folder()));
  return catalog;
}

void moveTable(Catalog source, TableIdentifier id, String targetName) {
  throw new UnsupportedOperationException("Write your answer here");
}
