import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.addColumn;
import static workbook.check.Tables.columnsOf;
import static workbook.check.Tables.pointerOf;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableCommit;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequestParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class ServeACommitCheck {
  private Answer answer;
  private Catalog catalog;
  private Baseline baseline;
  private String column;

  @BeforeEach
  void createTheKiosks(Answer answer, Catalog catalog, Random random) {
    this.answer = answer;
    this.catalog = catalog;
    baseline = Baseline.of(catalog, Shop.createStores(catalog));
    column = "note_" + random.nextInt(1000);
    answer.ifItThrows(
        CommitFailedException.class,
        diagnosis(
            "no-status",
            "The client needs a status. Answer a failed requirement with 409, and a lost swap with another round: three lost swaps take four."));
  }

  @Test
  void appliesRequestsThatStillFit() {
    String addColumn = addColumnRequest();
    String openKiosk = request(t -> Rows.append(t.table(), "new", kiosk(4)));

    assertThat(List.of(serve(openKiosk), serve(addColumn)))
        .as(
            diagnosis(
                "refused",
                "Two clients started from the same version. One appends and one adds a column, so the requirements of both hold."))
        .containsExactly(200, 200);
    assertHolds(4);
  }

  @Test
  void refusesARequestThatNoLongerFits() {
    String request = addColumnRequest();
    addColumn(catalog, Shop.STORES, "region");
    Baseline afterTheRival = Baseline.of(catalog, Shop.STORES);

    assertThat(serve(request))
        .as(
            diagnosis(
                "unchecked",
                "A rival had added a column since the client loaded the table. The swap cannot notice that, as you loaded the newest version. Only the requirements can."))
        .isEqualTo(409);
    afterTheRival.assertUnchanged();
    assertThat(serve(addColumnRequest()))
        .as(diagnosis("refused", "The client reloaded, and its new request fits the table."))
        .isEqualTo(200);
  }

  @Test
  @Points(2)
  void goesRoundAgainWhenOnlyTheSwapIsLost() {
    answer.beforeCommits(3, n -> Rows.append(table(), "rival", kiosk(3 + n)));

    assertThat(serve(addColumnRequest()))
        .as(
            diagnosis(
                "lost-swap-is-no-conflict",
                "Three appends beat you to the swap, and none broke a requirement. A lost swap is the server's own problem: load, check and apply again."))
        .isEqualTo(200);
    assertHolds(6);
  }

  @Test
  @Points(2)
  void checksAgainInEveryRound(Random random) {
    int conflict = 1 + random.nextInt(3);
    String[] rivals = {""};
    answer.beforeCommits(
        conflict,
        n -> {
          if (n < conflict) {
            table().updateProperties().set("rival", "" + n).commit();
          } else {
            addColumn(catalog, Shop.STORES, "region");
          }
          rivals[0] = pointerOf(table());
        });

    assertThat(serve(addColumnRequest()))
        .as(
            diagnosis(
                "checked-once",
                "A rival added a column between your check and your swap. A check holds only for the version that it was made on, so each round needs its own."))
        .isEqualTo(409);
    assertThat(pointerOf(baseline.assertHistoryKept()).equals(rivals[0]))
        .as(diagnosis("changed-table", "A 409 promises that nothing was changed."))
        .isTrue();
  }

  private Table table() {
    return catalog.loadTable(Shop.STORES);
  }

  private int serve(String request) {
    return answer.call(Integer.class, "serveCommit", table(), request);
  }

  private String addColumnRequest() {
    return request(t -> t.updateSchema().addColumn(column, Types.StringType.get()).commit());
  }

  private String request(Consumer<Transaction> change) {
    BaseTransaction staged = (BaseTransaction) table().newTransaction();
    change.accept(staged);
    TableCommit commit =
        TableCommit.create(Shop.STORES, staged.startMetadata(), staged.currentMetadata());
    return UpdateTableRequestParser.toJson(
        new UpdateTableRequest(commit.requirements(), commit.updates()));
  }

  private static List<Record> kiosk(int id) {
    return List.of(Rows.of(Shop.STORES_SCHEMA, id, "Kiosk " + id, "Faro"));
  }

  private void assertHolds(int kiosks) {
    Table table = baseline.assertHistoryKept();
    assertThat(columnsOf(table))
        .as(diagnosis("not-applied", "A 200 promises that all the updates are committed."))
        .containsExactly("store_id", "name", "city", column);
    assertThat(Rows.read(table).size())
        .as(
            diagnosis(
                "lost-rows",
                "Kiosks are missing. Apply all the updates, to the version that you swap from."))
        .isEqualTo(kiosks);
  }
}
