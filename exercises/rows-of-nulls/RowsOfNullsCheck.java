import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.util.List;
import java.util.Random;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.kit.Rows;

class RowsOfNullsCheck {
  private static final TableIdentifier SUPPLIERS = TableIdentifier.of("shop", "suppliers");
  private static final List<String> COUNTRIES = List.of("Colombia", "Kenya", "Peru", "Vietnam");

  @Test
  void theSupplierReadsBack(Answer answer, Catalog catalog, Random random) {
    create(catalog, "name", "country");

    assertAdds(
        answer,
        catalog,
        random,
        "own-schema",
        "The reader looks for the table's field ids in your file, and gives null for each that it cannot find. The file gets its ids from the schema that the writer is given.");
  }

  @Test
  void worksWithTheColumnsInAnotherOrder(Answer answer, Catalog catalog, Random random) {
    create(catalog, "country", "name");

    assertAdds(
        answer,
        catalog,
        random,
        "guessed-ids",
        "In this table, \"country\" is field 1. Do not guess the ids or the order: make both the row and the file from the table's own schema.");
  }

  private static void create(Catalog catalog, String first, String second) {
    Table table =
        catalog.createTable(
            SUPPLIERS,
            new Schema(
                optional(1, first, Types.StringType.get()),
                optional(2, second, Types.StringType.get())));
    Rows.append(
        table,
        "first",
        List.of(
            GenericRecord.create(table.schema()).copy("name", "Serra Beans", "country", "Brazil")));
  }

  private static void assertAdds(
      Answer answer, Catalog catalog, Random random, String id, String advice) {
    Table suppliers = catalog.loadTable(SUPPLIERS);
    Baseline baseline = Baseline.of(catalog, SUPPLIERS);
    String name = "Terrace " + random.nextInt(100);
    String country = COUNTRIES.get(random.nextInt(COUNTRIES.size()));

    answer.call("addSupplier", suppliers, name, country);

    Table after = baseline.assertHistoryKept();
    assertThat(after.schema().sameSchema(suppliers.schema()))
        .as(
            diagnosis(
                "changed-columns",
                "Fit the file to the table, and leave the table's columns as they are."))
        .isTrue();
    List<String> rows =
        Rows.read(after).stream()
            .map(row -> row.getField("name") + " from " + row.getField("country"))
            .sorted()
            .toList();
    assertThat(rows.size())
        .as(
            diagnosis(
                "wrong-count",
                "The table had one supplier, and should now have two. Did you commit one append?"))
        .isEqualTo(2);
    assertThat(rows)
        .as(diagnosis(id, advice))
        .isEqualTo(List.of("Serra Beans from Brazil", name + " from " + country));
  }
}
