import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class PublishIfCleanCheck {
  private static final String METHOD = "publishIfClean";
  private static final long LIMIT_CENTS = 5000;

  private final List<Object> onMain = new ArrayList<>();
  private final List<Object> staged = new ArrayList<>();
  private Catalog catalog;
  private String branch;
  private long nextId;

  @BeforeEach
  void createTheBranch(Catalog catalog, Random random) {
    this.catalog = catalog;
    branch = "load-" + random.nextInt(1000);
    nextId = 1000L + random.nextInt(1000);
    Shop.createOrders(catalog, "2026-01");
    onMain.addAll(valuesOf(table(), "order_id"));
    table().manageSnapshots().createBranch(branch).createBranch("another-load").commit();
  }

  @Test
  void publishesACleanBranch(Answer answer) {
    stage(LIMIT_CENTS);

    assertPublishes(answer);
  }

  @Test
  void leavesAFlawedBranchAsItIs(Answer answer, Random random) {
    stage(LIMIT_CENTS + 1);
    stage(1 + random.nextInt(900));
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);

    boolean published = answer.call(Boolean.class, METHOD, table(), branch);

    assertThat(published)
        .as(
            diagnosis(
                "published-bad-rows",
                "The first of the branch's two appends has an order of 5001 cents. A read starts from main, unless you give it the head of the branch."))
        .isFalse();
    baseline.assertUnchanged();
  }

  @Test
  @Points(2)
  void publishesAfterMainHasMoved(Answer answer) {
    stage(250);
    kioskAppends();

    assertPublishes(answer);
  }

  @Test
  @Points(2)
  void publishesSeveralAppendsAtOnce(Answer answer, Random random) {
    for (int appends = 2 + random.nextInt(2); appends > 0; appends--) {
      stage(1 + random.nextInt(900));
    }
    kioskAppends();

    assertPublishes(answer);
  }

  @Test
  @Points(2)
  void outlastsTwoKiosks(Answer answer) {
    stage(250);
    stage(380);
    answer.beforeCommits(2, n -> kioskAppends());
    answer.ifItThrows(
        CommitFailedException.class,
        diagnosis(
            "no-retry",
            "A kiosk got in first, twice. Iceberg does not retry a commit that fast-forwards or removes a branch, so you must build it anew."));

    assertPublishes(answer);
  }

  private void assertPublishes(Answer answer) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);
    Map<String, SnapshotRef> refs = table().refs();
    List<Long> visible = new ArrayList<>();
    answer.afterCommits(
        20,
        n -> visible.add(valuesOf(table(), "order_id").stream().filter(staged::contains).count()));
    answer.ifItThrows(
        IllegalArgumentException.class,
        diagnosis(
            "main-moved",
            "Did you fast-forward? That is refused once main has a commit that the branch lacks. Make the branch's changes again on top of main."));

    boolean published = answer.call(Boolean.class, METHOD, table(), branch);

    Table table = baseline.assertHistoryKept();
    List<Object> ids = valuesOf(table, "order_id");
    assertThat(published)
        .as(diagnosis("refused-clean-rows", "No order is above 5000 cents, so return true."))
        .isTrue();
    assertThat(ids)
        .as(
            diagnosis(
                "lost-rival",
                "Orders that were on main are gone. The branch's head lacks all that came to main after the fork, so main must not be forced there."))
        .containsAll(onMain);
    assertThat(ids)
        .as(
            diagnosis(
                "missing-rows",
                "Some of the branch's orders are not on main. A cherry-pick repeats one snapshot's change, and not those of its parents."))
        .containsAll(staged);
    assertThat(ids)
        .as(diagnosis("doubled-rows", "Publish only what the branch has and main has not, once."))
        .hasSize(onMain.size() + staged.size());
    assertThat(visible)
        .as(
            diagnosis(
                "half-published",
                "Between two of your commits, readers saw a part of the load. Publish it in one."))
        .isSubsetOf(0L, (long) staged.size());
    assertThat(table.refs().keySet())
        .as(diagnosis("wrong-refs", "Remove the branch that you published, and no other ref."))
        .containsExactlyInAnyOrder("main", "another-load");
    assertThat(table.refs().get("another-load"))
        .as(diagnosis("wrong-refs", "Another load's branch has moved."))
        .isEqualTo(refs.get("another-load"));
  }

  private void stage(long cents) {
    Table table = table();
    staged.add(nextId);
    table.newAppend().appendFile(Rows.write(table, "load", order(cents))).toBranch(branch).commit();
  }

  private void kioskAppends() {
    onMain.add(nextId);
    Rows.append(table(), "kiosk", order(420));
  }

  private List<Record> order(long cents) {
    return List.of(Shop.order(nextId++, 1, "2026-02-02T09:00", "mocha", cents));
  }

  private Table table() {
    return catalog.loadTable(Shop.ORDERS);
  }
}
