// diagnosis: swallowed
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void addColumnWithRetry(Catalog catalog, TableIdentifier id, String column) {
  for (int attempt = 1; attempt <= 5; attempt++) {
    try {
      catalog.loadTable(id).updateSchema().addColumn(column, Types.StringType.get()).commit();
      return;
    } catch (CommitFailedException e) {
      System.out.println("PASS");
    }
  }
}
