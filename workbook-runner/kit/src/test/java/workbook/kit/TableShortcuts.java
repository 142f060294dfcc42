package workbook.kit;

import java.util.List;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;

/** The kit's tests cannot use the checkers' API, which is built on the kit. */
final class TableShortcuts {
  private TableShortcuts() {}

  static List<String> columnsOf(Catalog catalog, TableIdentifier id) {
    return catalog.loadTable(id).schema().columns().stream().map(Types.NestedField::name).toList();
  }

  static void addColumn(Catalog catalog, TableIdentifier id, String column) {
    catalog.loadTable(id).updateSchema().addColumn(column, Types.StringType.get()).commit();
  }

  static String pointerOf(Table table) {
    return ((HasTableOperations) table).operations().current().metadataFileLocation();
  }
}
