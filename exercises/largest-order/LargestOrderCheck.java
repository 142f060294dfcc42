import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class LargestOrderCheck {
  private static final String METHOD = "largestOrder";
  private static final TableIdentifier ARCHIVE = TableIdentifier.of("shop", "archive");

  private final Map<Integer, Long> largestByStore = new HashMap<>();
  private Catalog catalog;
  private Random random;
  private Table table;
  private long nextOrderId = 1;

  @BeforeEach
  void explainTheArchive(Answer answer, Catalog catalog, Random random) {
    this.catalog = catalog;
    this.random = random;
    Shop.createOrders(catalog);
    answer.ifItThrows(
        NotFoundException.class,
        diagnosis("opened-file", "You opened a data file. All that you need is in the manifests."));
  }

  @Test
  @Points(2)
  void findsEachKiosksLargestOrder(Answer answer) {
    create(Shop.ORDERS_SCHEMA);
    archive(1, 2, 1, 2, 1, 2);
    for (Class<? extends Throwable> type :
        List.of(NullPointerException.class, IllegalStateException.class)) {
      answer.ifItThrows(
          type,
          diagnosis(
              "no-stats",
              "Every file has bounds, but a scan leaves them out of its result unless you ask for them."));
    }

    long first = largest(answer, 1);
    long second = largest(answer, 2);

    assertThat(first)
        .as(
            diagnosis(
                "other-kiosk",
                "Two kiosks got the same answer. Does a filter on store_id reach the scan that you plan, and does that scan include the bounds?"))
        .isNotEqualTo(second);
    assertThat(List.of(first, second))
        .as(diagnosis("wrong-amount", "Take the largest upper bound of all the kiosk's files."))
        .containsExactly(largestByStore.get(1), largestByStore.get(2));
  }

  @Test
  void givesZeroForAKioskWithoutOrders(Answer answer) {
    create(Shop.ORDERS_SCHEMA);
    archive(1, 3);

    assertThat(largest(answer, 2))
        .as(diagnosis("no-orders", "Kiosk 2 has no files, so its answer is 0."))
        .isZero();
  }

  @Test
  void findsTheColumnInAnotherPlace(Answer answer) {
    List<Types.NestedField> reversed = new ArrayList<>(Shop.ORDERS_SCHEMA.columns());
    Collections.reverse(reversed);
    create(new Schema(reversed));
    archive(3, 3);

    assertThat(largest(answer, 3))
        .as(
            diagnosis(
                "wrong-column",
                "In this table amount_cents has another field id. Ask the table's schema for it."))
        .isEqualTo(largestByStore.get(3));
  }

  @Test
  @Points(2)
  void refusesToGuessOnlyWhereBoundsAreMissing(Answer answer) {
    create(Shop.ORDERS_SCHEMA);
    archive(1, 2);
    table.updateProperties().set("write.metadata.metrics.column.amount_cents", "none").commit();
    archive(1);
    answer.ifItThrows(
        IllegalStateException.class,
        diagnosis("refused", "All of kiosk 2's files have bounds. Look only at the kiosk's own."));

    assertThat(largest(answer, 2))
        .as(diagnosis("wrong-amount", "Kiosk 2 has one file, and it has bounds."))
        .isEqualTo(largestByStore.get(2));
    assertThat(answer.callThrows(IllegalStateException.class, METHOD, table, 1))
        .as(
            diagnosis(
                "guessed",
                "One of kiosk 1's files has no bounds for amount_cents, and you gave an answer. That file could hold any amount."))
        .isTrue();
  }

  private void create(Schema schema) {
    PartitionSpec byKiosk = PartitionSpec.builderFor(schema).identity("store_id").build();
    table = catalog.createTable(ARCHIVE, schema, byKiosk);
  }

  /** Commits a file for each of these kiosks, and takes the files off the disk. */
  private void archive(int... stores) {
    AppendFiles append = table.newAppend();
    for (int store : stores) {
      List<Record> rows = List.of(order(store), order(store));
      DataFile file = Rows.write(table, "up-to-" + nextOrderId, rows);
      append.appendFile(file);
      table.io().deleteFile(file.location());
    }
    append.commit();
  }

  private Record order(int store) {
    // The last digit is the kiosk's, so no two kiosks have the same largest order.
    long cents = 10L * (20 + random.nextInt(9000)) + store;
    largestByStore.merge(store, cents, Math::max);
    return Shop.order(nextOrderId++, store, "2026-01-05T08:30", "catering", cents);
  }

  private long largest(Answer answer, int store) {
    Baseline baseline = Baseline.of(catalog, ARCHIVE);
    long largest = answer.call(Long.class, METHOD, table, store);
    baseline.assertUnchanged();
    return largest;
  }
}
