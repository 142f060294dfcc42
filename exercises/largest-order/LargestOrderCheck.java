import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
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
import workbook.check.TableStates;
import workbook.kit.Rows;
import workbook.kit.Shop;

class LargestOrderCheck {
  private static final String METHOD = "largestOrder";
  private static final String AMOUNT = "amount_cents";
  private static final String BOUNDS = TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX + AMOUNT;
  private static final TableIdentifier ARCHIVE = TableIdentifier.of("shop", "archive");

  private Answer answer;
  private Catalog catalog;
  private Random random;
  private Table table;
  private Baseline baseline;
  private long nextOrderId = 1;

  @BeforeEach
  void explainTheArchive(Answer answer, Catalog catalog, Random random) {
    this.answer = answer;
    this.catalog = catalog;
    this.random = random;
    Shop.createOrders(catalog);
    answer.ifItThrows(
        NotFoundException.class,
        diagnosis("opened-file", "You opened a data file. All that you need is in the manifests."));
  }

  @Test
  @Points(2)
  void findsEachKiosksLargestOrder() {
    create(Shop.ORDERS_SCHEMA);
    // Too large for an int or a double. As bytes or as text, 9983 would come after it.
    long top = (1L << 53) + 256L * random.nextInt(1000) + 1;
    long other = top + 256;
    append(file(1, 9983));
    append(file(1, 300), file(1, top), file(1000, other), file(1, 400));
    // The largest orders are now in a merged manifest, and their own snapshot is gone.
    table.rewriteManifests().clusterBy(file -> "all").commit();
    table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).cleanExpiredFiles(false).commit();
    append(file(1, 9983), file(1000, 500));
    archive();
    for (Class<? extends Throwable> type :
        List.of(NullPointerException.class, IllegalStateException.class)) {
      answer.ifItThrows(
          type,
          diagnosis(
              "no-stats",
              "Every file has bounds, but a scan leaves them out of its result unless you ask for them."));
    }

    long first = largest(1);
    long second = largest(1000);

    assertThat(first)
        .as(
            diagnosis(
                "other-kiosk",
                "Kiosks 1 and 1000 got the same answer. Does a filter on exactly this store_id reach the scan that you plan, and does that scan include the bounds?"))
        .isNotEqualTo(second);
    assertThat(List.of(first, second))
        .as(
            diagnosis(
                "wrong-amount",
                "Take the upper bounds of all the kiosk's files, from every commit, and compare them as longs."))
        .containsExactly(top, other);
  }

  @Test
  void givesZeroForAKioskWithoutOrders() {
    create(Shop.ORDERS_SCHEMA);
    archive();
    String advice = "Kiosk 2 has no files, so its answer is 0. A new table has no snapshot at all.";
    answer.ifItThrows(NullPointerException.class, diagnosis("no-orders", advice));
    answer.ifItThrows(IllegalStateException.class, diagnosis("no-orders", advice));
    assertThat(largest(2)).as(diagnosis("no-orders", advice)).isZero();

    append(file(1, amount()), file(3, amount()), file(20, amount()));
    archive();
    assertThat(largest(2)).as(diagnosis("no-orders", advice)).isZero();
  }

  @Test
  void findsTheColumnByItsFieldId() {
    List<Types.NestedField> reversed = new ArrayList<>(Shop.ORDERS_SCHEMA.columns());
    Collections.reverse(reversed);
    create(new Schema(reversed));
    table.updateSchema().moveAfter(AMOUNT, "ordered_at").commit();
    long top = amount();
    append(file(3, top), file(3, top - 1));
    archive();
    String advice =
        "Bounds are kept by field id. In this table, the id of amount_cents is neither 5 nor its position. Ask the schema's field for its fieldId(), and find store_id by name too.";
    answer.ifItThrows(RuntimeException.class, diagnosis("wrong-column", advice));

    assertThat(largest(3)).as(diagnosis("wrong-column", advice)).isEqualTo(top);
  }

  @Test
  @Points(2)
  void refusesToGuessOnlyWhereBoundsAreMissing() {
    create(Shop.ORDERS_SCHEMA);
    long top = amount();
    // Kiosk 2's file without bounds is merged away, and its largest order is rolled back.
    table.updateProperties().set(BOUNDS, "none").commit();
    append(file(2, top));
    table.updateProperties().remove(BOUNDS).commit();
    TableStates.mergeFiles(table);
    TableStates.addSnapshotsOffMain(table, List.of(order(2, top + 1)));
    DataFile before = file(1, amount());
    DataFile after = file(1, amount());
    DataFile written = file(3, amount());
    DataFile noMetrics =
        DataFiles.builder(table.spec())
            .withPath(written.location())
            .withPartition(written.partition())
            .withFileSizeInBytes(written.fileSizeInBytes())
            .withRecordCount(written.recordCount())
            .build();
    DataFile newer = file(4, top);
    table.updateProperties().set(BOUNDS, "none").commit();
    append(file(4, amount()));
    table.updateProperties().set(BOUNDS, "counts").commit();
    append(before, file(1, amount()), after, noMetrics, newer);
    archive();
    answer.ifItThrows(
        IllegalStateException.class,
        diagnosis(
            "refused",
            "All of kiosk 2's current files have bounds. Look only at those, and not at other kiosks, old snapshots or the table's properties."));
    answer.ifItThrows(
        NullPointerException.class,
        diagnosis(
            "null-bounds",
            "A file may lack the bound of one column, or have null for all of upperBounds(). Throw IllegalStateException in both cases."));

    assertThat(largest(2))
        .as(
            diagnosis(
                "wrong-amount",
                "Kiosk 2 has one file in the current snapshot, and it has bounds. Other snapshots do not count."))
        .isEqualTo(top);

    table.updateProperties().remove(BOUNDS).commit();
    archive();
    for (int store : List.of(1, 3, 4)) {
      assertThat(answer.callThrows(IllegalStateException.class, METHOD, table, store))
          .as(
              diagnosis(
                  "guessed",
                  "One of kiosk "
                      + store
                      + "'s files has no bounds for amount_cents, and you gave an answer. That file could hold any amount, whatever the table's properties say now."))
          .isTrue();
    }
    baseline.assertUnchanged();
  }

  private void create(Schema schema) {
    PartitionSpec byKiosk = PartitionSpec.builderFor(schema).identity("store_id").build();
    table = catalog.createTable(ARCHIVE, schema, byKiosk);
  }

  private long amount() {
    return random.nextLong(300, 90_000);
  }

  private DataFile file(int store, long largest) {
    return Rows.write(
        table, "from-" + nextOrderId, List.of(order(store, largest), order(store, 250)));
  }

  private Record order(int store, long cents) {
    return Shop.order(nextOrderId++, store, "2026-01-05T08:30", "catering", cents);
  }

  private void append(DataFile... files) {
    AppendFiles append = table.newAppend();
    List.of(files).forEach(append::appendFile);
    append.commit();
  }

  /** Takes the table's data files off the disk, and notes the state that the answer must keep. */
  private void archive() {
    Rows.files(table).forEach(file -> table.io().deleteFile(file.location()));
    baseline = Baseline.of(catalog, ARCHIVE);
  }

  private long largest(int store) {
    long largest = answer.call(Long.class, METHOD, table, store);
    baseline.assertUnchanged();
    return largest;
  }
}
