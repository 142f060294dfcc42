package workbook.probe;

import java.util.UUID;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;

/** After a rename, the same table must have the new name, and no table the old one. */
record RenameProbe() implements Probe {
  @Override
  public String fault() {
    return "rename gone wrong";
  }

  @Override
  public boolean faultOccurs(ProbeNamespace namespace, int attempt) {
    Catalog catalog = namespace.catalog();
    TableIdentifier from = namespace.table("name_" + attempt);
    TableIdentifier to = namespace.name("name_" + (attempt + 1));
    UUID table = catalog.loadTable(from).uuid();
    catalog.renameTable(from, to);
    return catalog.tableExists(from)
        || !catalog.tableExists(to)
        || !table.equals(catalog.loadTable(to).uuid());
  }
}
