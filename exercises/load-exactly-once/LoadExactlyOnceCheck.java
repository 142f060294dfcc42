import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Fault;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class LoadExactlyOnceCheck {
  private static final String METHOD = "loadFiles";

  private final List<DataFile> files = new ArrayList<>();
  private final List<Object> loaded = new ArrayList<>();
  private final List<Object> others = new ArrayList<>();
  private Table table;
  private Map<String, String> properties;
  private Baseline baseline;

  @BeforeEach
  void writeTheNightsFiles(Catalog catalog, Random random) {
    table = catalog.loadTable(Shop.createOrders(catalog, "2026-01"));
    table
        .updateProperties()
        .set("commit.retry.num-retries", "1")
        .set("commit.retry.min-wait-ms", "1")
        .set("commit.retry.max-wait-ms", "1")
        .commit();
    properties = Map.copyOf(table.properties());
    others.addAll(valuesOf(table, "order_id"));
    int last = 3 + random.nextInt(2);
    for (int month = 2; month <= last; month++) {
      List<Record> rows = Shop.orders("2026-0" + month, 1 + random.nextInt(3));
      rows.forEach(row -> loaded.add(row.getField("order_id")));
      files.add(Rows.write(table, "night-" + month, rows));
    }
    baseline = Baseline.of(catalog, Shop.ORDERS);
  }

  @Test
  void loadsAllFilesInOneCommit(Answer answer) {
    answer.call(METHOD, table, files);

    assertLoaded(answer, "not-loaded", "Nobody else was writing. Did you commit every file?");
  }

  @Test
  @Points(2)
  void outlastsTheTablesOwnRetries(Answer answer) {
    answer.beforeCommits(5, this::aTillAppends);
    answer.ifItThrows(
        CommitFailedException.class,
        diagnosis(
            "gave-up-early",
            "The tills won five times in a row, and one commit() makes only two attempts on this table. When its retries run out, put the same files into a new append."));

    answer.call(METHOD, table, files);

    assertLoaded(
        answer, "swallowed", "The tills won five times, and you returned without the files.");
  }

  @Test
  @Points(2)
  void neverFailsInSilence(Answer answer) {
    answer.beforeCommits(45, n -> answer.failAttempt(n, Fault.CONFLICT));

    if (answer.callThrows(Exception.class, METHOD, table, files)) {
      assertThat(answer.attempts() > 5)
          .as(diagnosis("gave-up-early", "You gave up before the sixth attempt."))
          .isTrue();
      baseline.assertUnchanged();
      assertThat(files.stream().allMatch(f -> table.io().newInputFile(f.location()).exists()))
          .as(
              diagnosis(
                  "deleted-files", "Leave the files on disk: the caller will try them again."))
          .isTrue();
    } else {
      assertLoaded(
          answer,
          "swallowed",
          "Every attempt lost, and your method returned as if all were well. After the last run, let the exception out.");
    }
  }

  private void aTillAppends(int n) {
    Rows.append(table, "till", List.of(Shop.order(9000 + n, 1, "2026-09-01T08:00", "mocha", 420)));
    others.add(9000L + n);
  }

  private void assertLoaded(Answer answer, String missing, String advice) {
    Table now = baseline.assertHistoryKept();
    List<Object> ids = valuesOf(now, "order_id");
    assertThat(ids).as(diagnosis(missing, advice)).containsAll(loaded);
    assertThat(ids)
        .as(diagnosis("doubled", "Iceberg does not check whether a file is in the table already."))
        .doesNotHaveDuplicates();
    assertThat(ids.stream().filter(id -> !loaded.contains(id)).toList())
        .as(diagnosis("lost-rows", "Other orders changed. A load only adds its own files."))
        .isEqualTo(others);
    assertThat(now.properties())
        .as(
            diagnosis(
                "changed-properties",
                "A property holds for every writer of the table. Keep your extra patience in your own code."))
        .isEqualTo(properties);
    assertThat(answer.commits())
        .as(
            diagnosis(
                "several-commits",
                "The load took several commits. If a later one fails, the earlier ones stay, and running the load again doubles their rows."))
        .isEqualTo(1);
  }
}
