import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.NioFileIO;
import workbook.kit.Rows;
import workbook.kit.Shop;

class LoadNewOrdersCheck {
  private static final String METHOD = "load";

  private Table orders;
  private Baseline baseline;
  private Path inbox;
  private String first;
  private String second;
  private String third;

  /** The table starts with the whole of the third month, and a part of the first. */
  @BeforeEach
  void loadSomeOrders(Catalog catalog, Random random) {
    int month = 1 + random.nextInt(7);
    first = "2026-0" + month;
    second = "2026-0" + (month + 1);
    third = "2026-0" + (month + 2);
    orders = catalog.loadTable(Shop.createOrders(catalog, third));
    Rows.append(orders, first, Shop.orders(first, 1 + random.nextInt(3)));
    baseline = Baseline.of(catalog, Shop.ORDERS);
    inbox = NioFileIO.path(orders.location()).resolveSibling("inbox");
  }

  @Test
  @Points(2)
  void loadsEachOrderOnce(Answer answer) throws IOException {
    List<Path> exports =
        List.of(
            Shop.exportCsv(inbox, first),
            Shop.exportCsv(inbox, second),
            Shop.exportCsv(inbox.resolve("resent"), second));

    answer.call(METHOD, orders, exports);

    assertHolds(Stream.of(first, second, third).flatMap(m -> Shop.orders(m).stream()).toList());
  }

  @Test
  void acceptsALoadWithNothingNew(Answer answer) throws IOException {
    answer.ifItThrows(
        IllegalArgumentException.class,
        diagnosis(
            "nothing-new",
            "The table had every order of this load already. That is no error: there is just no file to write."));

    answer.call(METHOD, orders, List.of(Shop.exportCsv(inbox, third)));

    assertHolds(Rows.read(orders));
  }

  @Test
  @Points(2)
  void loadsNothingIfOneFileIsBad(Answer answer) throws IOException {
    Path bad = Shop.exportCsv(inbox, second);
    Files.writeString(
        bad, "9999,1," + second + "-28T09:00,mocha,4.20\n", StandardOpenOption.APPEND);

    assertThat(
            answer.callThrows(
                Exception.class, METHOD, orders, List.of(Shop.exportCsv(inbox, first), bad)))
        .as(
            diagnosis(
                "swallowed",
                "The second file has a bad amount, and your method returned as if all were loaded. Let the exception out."))
        .isTrue();

    assertThat(valuesOf(baseline.assertHistoryKept(), "order_id"))
        .as(
            diagnosis(
                "half-a-load",
                "The load failed at its second file, and some of its orders are in the table. Commit once, after every file is parsed."))
        .isEqualTo(valuesOf(orders, "order_id"));
    baseline.assertUnchanged();
  }

  private void assertHolds(List<Record> expected) {
    Table after = baseline.assertHistoryKept();
    List<Object> ids = valuesOf(after, "order_id");
    List<Object> expectedIds = expected.stream().map(row -> row.getField("order_id")).toList();
    assertThat(ids)
        .as(
            diagnosis(
                "missing-orders",
                "Keep the table's orders, and add every new one. A file can hold both known orders and new ones."))
        .containsAll(expectedIds);
    assertThat(ids)
        .as(
            diagnosis(
                "duplicate-orders",
                "Iceberg enforces no key, not even an identifier field. Skip the ids that the table has, and those that came earlier in this load."))
        .isEqualTo(expectedIds);
    assertThat(Rows.read(after).equals(expected))
        .as(
            diagnosis(
                "changed-orders",
                "The right orders are there, but not with the values that the tills sent."))
        .isTrue();
  }
}
