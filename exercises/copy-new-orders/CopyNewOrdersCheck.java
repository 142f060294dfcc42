import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.assertj.core.description.Description;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class CopyNewOrdersCheck {
  private static final String METHOD = "copyNewOrders";
  private static final TableIdentifier COPY = TableIdentifier.of("shop", "copy");
  private static final Description MISSED =
      diagnosis(
          "missed-rows",
          "Orders are missing from the copy. New means committed since the checkpoint, whatever an order's id or time.");
  private static final Description TWICE =
      diagnosis(
          "copied-twice",
          "Orders were copied again. The checkpoint's own snapshot is done, and a rewrite brings no new rows.");

  private final List<Record> expected = new ArrayList<>();
  private Catalog catalog;
  private Random random;

  @BeforeEach
  void createBothTables(Catalog catalog, Random random) {
    this.catalog = catalog;
    this.random = random;
    Shop.createOrders(catalog);
    catalog.createTable(COPY, Shop.ORDERS_SCHEMA);
    load("2026-03");
    load("2026-04");
  }

  @Test
  @Points(2)
  void copiesEverythingAndThenWhatIsNew(Answer answer) {
    run(answer, MISSED, TWICE);
    load("2026-05");
    load("2026-01");
    run(answer, MISSED, TWICE);
    load("2026-06");
    run(answer, MISSED, TWICE);
  }

  @Test
  void startsOnATableWhoseSnapshotsHaveExpired(Answer answer) {
    expire();
    run(
        answer,
        diagnosis(
            "first-run-incomplete",
            "The source's first snapshot has expired, and its orders were not copied. An incremental scan without a start is no full read."),
        TWICE);
    load("2026-05");
    expire();
    run(answer, MISSED, TWICE);
  }

  @Test
  void commitsNothingOnAQuietNight(Answer answer) {
    run(answer, MISSED, TWICE);
    Baseline baseline = Baseline.of(catalog, COPY);
    answer.ifItThrows(
        IllegalArgumentException.class,
        diagnosis(
            "empty-range",
            "The checkpoint is the source's current snapshot. A scan from a snapshot to itself throws, so compare the ids first."));

    answer.call(METHOD, source(), copy());

    baseline.assertUnchanged();
  }

  @Test
  void findsItsCheckpointBehindTheAnalystsCommits(Answer answer) {
    run(answer, MISSED, TWICE);
    copy().newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
    expected.clear();
    load("2026-05");
    answer.beforeCommits(
        1,
        n -> {
          Rows.append(copy(), "analysts", Shop.orders("2026-09"));
          expected.addAll(Shop.orders("2026-09"));
        });

    run(
        answer,
        MISSED,
        diagnosis(
            "lost-checkpoint",
            "Orders that the analysts deleted are back. The copy's newest snapshot is theirs, so look for your checkpoint among its ancestors."));
  }

  @Test
  void takesNoRewriteForNewOrders(Answer answer) {
    run(answer, MISSED, TWICE);
    load("2026-05");
    Table source = source();
    RewriteFiles rewrite = source.newRewrite();
    Rows.files(source).forEach(rewrite::deleteFile);
    rewrite.addFile(Rows.write(source, "merged", Rows.read(source))).commit();

    run(answer, MISSED, TWICE);
  }

  private void run(Answer answer, Description missing, Description surplus) {
    Baseline source = Baseline.of(catalog, Shop.ORDERS);
    Baseline before = Baseline.of(catalog, COPY);
    int commits = answer.commits();

    answer.call(METHOD, source(), copy());

    long end = source.assertUnchanged().currentSnapshot().snapshotId();
    Table copy = before.assertHistoryKept();
    List<Object> ids = expected.stream().map(row -> row.getField("order_id")).toList();
    assertThat(valuesOf(copy, "order_id"))
        .as(missing)
        .containsAll(ids)
        .as(surplus)
        .containsExactlyInAnyOrderElementsOf(ids);
    assertThat(Rows.read(copy))
        .as(diagnosis("changed-rows", "Copy each order with all of its values."))
        .isEqualTo(Rows.read(expected));
    assertThat(Rows.files(copy).stream().map(DataFile::location))
        .as(
            diagnosis(
                "shared-files",
                "The copy refers to the source's files, which the source's expiry may delete. Write the rows anew."))
        .allMatch(location -> location.startsWith(copy.location() + "/"));
    assertThat(answer.commits() - commits)
        .as(
            diagnosis(
                "two-commits",
                "A crash between your commits would part the rows from their checkpoint. Make it one."))
        .isEqualTo(1);
    assertThat(copy.currentSnapshot().summary().get("copied-through"))
        .as(
            diagnosis(
                "wrong-checkpoint",
                "Set copied-through in your commit's summary, to the id of the source's snapshot that you read up to."))
        .isEqualTo(Long.toString(end));
  }

  private void load(String month) {
    List<Record> orders = Shop.orders(month, 1 + random.nextInt(4));
    Rows.append(source(), month, orders);
    expected.addAll(orders);
  }

  private void expire() {
    source().expireSnapshots().expireOlderThan(System.currentTimeMillis() + 60_000).commit();
  }

  private Table source() {
    return catalog.loadTable(Shop.ORDERS);
  }

  private Table copy() {
    return catalog.loadTable(COPY);
  }
}
