import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

import org.apache.iceberg.util.Tasks;

public static void addColumnWithRetry(Catalog catalog, TableIdentifier id, String column)
    throws Exception
{
  Tasks.foreach(catalog.loadTable(id))
      .retry(RETRIES)
      .exponentialBackoff(1, 10, 60_000, 2)
      .onlyRetryOn(CommitFailedException.class)
      .run(table -> add(table, column));
}

private static void add(Table table, String column) {
  table.refresh();
  table.updateSchema().addColumn(column, Types.StringType.get()).commit();
}

static final int RETRIES = 3;
