import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.pointerOf;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Fault;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;
import workbook.kit.Show;

class CountLostCommitsCheck {
  private static final String METHOD = "lostCommits";
  private static final int FILES = 4;

  private final List<DataFile> files = new ArrayList<>();
  private final List<String> kept = new ArrayList<>(List.of("2026-01.parquet"));
  private Table table;
  private Baseline baseline;

  @BeforeEach
  void writeTheFiles(Catalog catalog, Random random) {
    table = catalog.loadTable(Shop.createOrders(catalog, "2026-01"));
    // Without retries, one commit is one attempt.
    table.updateProperties().set(TableProperties.COMMIT_NUM_RETRIES, "0").commit();
    baseline = Baseline.of(catalog, Shop.ORDERS);
    for (int i = 0; i < FILES; i++) {
      String name = "batch-" + i + "-" + random.nextInt(1000) + ".parquet";
      files.add(Rows.write(table, name, Shop.orders("2026-0" + (i + 2), 1)));
      kept.add(name);
    }
  }

  @Test
  void aRejectedCommitIsNotLost(Answer answer, Random random) {
    int rejected = 1 + random.nextInt(FILES - 1);
    answer.failAttempt(rejected, Fault.CONFLICT);
    kept.remove(name(rejected));
    answer.ifItThrows(
        CommitFailedException.class,
        diagnosis("gave-up", "A rejected commit is an ordinary result. Go on with the next file."));

    assertThat(report(answer))
        .as(
            diagnosis(
                "rejected-is-not-lost",
                "This catalog lost nothing. It rejected one commit and said so, and only an acknowledged commit can be lost."))
        .isEmpty();
    assertOnlyMeasured(answer);
  }

  @Test
  @Points(2)
  void findsCommitsThatVanishLater(Answer answer, Catalog catalog, Random random) {
    int first = 1 + random.nextInt(FILES - 1);
    List<String> pointers = new ArrayList<>(List.of(pointerOf(table)));
    answer.afterCommits(
        first + 1,
        n -> {
          pointers.add(pointerOf(catalog.loadTable(Shop.ORDERS)));
          if (n == first + 1) {
            overwriteFrom(catalog, pointers.get(first - 1));
          }
        });
    List<String> lost = List.of(name(first), name(first + 1));
    kept.removeAll(lost);

    List<String> reported = report(answer);

    assertOnlyMeasured(answer);
    assertThat(reported)
        .as(
            diagnosis(
                "missed-loss",
                "A rival overwrote two acknowledged commits, one of them well after it had returned, and nobody got an exception. Compare what you were promised with the table as it is at the end."))
        .containsExactlyInAnyOrderElementsOf(lost);
  }

  @Test
  void anOutageIsNoResult(Answer answer, Random random) {
    answer.failAttempt(1 + random.nextInt(FILES), Fault.OUTAGE);

    assertThat(answer.callThrows(UncheckedIOException.class, METHOD, table, files))
        .as(
            diagnosis(
                "hid-outage",
                "The storage was down, and your probe returned a result all the same. Catch only CommitFailedException."))
        .isTrue();
    baseline.assertHistoryKept();
  }

  /** What a catalog without compare-and-swap allows: a rival's commit on an old version wins. */
  private void overwriteFrom(Catalog catalog, String pointer) {
    catalog.dropTable(Shop.ORDERS, false);
    Rows.append(catalog.registerTable(Shop.ORDERS, pointer), "rival", Shop.orders("2026-09", 2));
    kept.add("rival.parquet");
  }

  private List<String> report(Answer answer) {
    List<?> locations = answer.call(List.class, METHOD, table, files);
    return locations.stream().map(location -> Show.name(String.valueOf(location))).toList();
  }

  private String name(int commit) {
    return Show.name(files.get(commit - 1).location());
  }

  private void assertOnlyMeasured(Answer answer) {
    assertThat(answer.attempts())
        .as(
            diagnosis(
                "wrong-commits",
                "Make one commit for each file, try it only once, and commit nothing else."))
        .isEqualTo(FILES);
    assertThat(
            Rows.files(baseline.assertHistoryKept()).stream()
                .map(file -> Show.name(file.location()))
                .toList())
        .as(
            diagnosis(
                "wrong-files",
                "Append the given files in their order, and leave the rest of the table alone."))
        .containsExactlyInAnyOrderElementsOf(kept);
  }
}
