package workbook.probe;

import java.util.UUID;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;

/** After a rename, the same table must have the new name, and no table the old one. */
record BrokenRename() implements Probe {
  @Override
  public String fault() {
    return "rename gone wrong";
  }

  @Override
  public boolean shows(Bench bench, int attempt) {
    Catalog catalog = bench.catalog();
    TableIdentifier from = bench.table("name_" + attempt);
    TableIdentifier to = bench.name("name_" + (attempt + 1));
    UUID table = catalog.loadTable(from).uuid();
    catalog.renameTable(from, to);
    return catalog.tableExists(from)
        || !catalog.tableExists(to)
        || !table.equals(catalog.loadTable(to).uuid());
  }
}
