import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;

void addColumnToBoth(
    RESTCatalog catalog, TableIdentifier first, TableIdentifier second, String column) {
  List<TableCommit> commits = new ArrayList<>();
  for (TableIdentifier id : List.of(second, first)) {
    Table table = catalog.loadTable(id);
    TableMetadata base = ((HasTableOperations) table).operations().current();
    Schema wider = table.updateSchema().addColumn(column, Types.StringType.get()).apply();
    commits.add(TableCommit.create(id, base, base.updateSchema(wider)));
  }
  catalog.commitTransaction(commits);
}
