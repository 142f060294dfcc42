import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.kit.Rows;
import workbook.kit.Shop;

class AddFilesOnceCheck {
  private static final String METHOD = "addFilesOnce";

  private final Map<String, Long> rowCounts = new TreeMap<>();
  private Catalog catalog;
  private Random random;
  private Table orders;

  @BeforeEach
  void createAnEmptyTable(Catalog catalog, Random random) {
    this.catalog = catalog;
    this.random = random;
    orders = catalog.loadTable(Shop.createOrders(catalog));
  }

  @Test
  void addsNewFilesAndThenHasNothingToDo(Answer answer) {
    String january = write("harbour/2026-01").location();
    String february = write("harbour/2026-02").location();
    assertAdds(answer, january, february, january);
    Baseline loaded = Baseline.of(catalog, Shop.ORDERS);

    answer.call(METHOD, orders, List.of(february, january));

    assertEachListedOnce(loaded.assertHistoryKept());
    assertThat(answer.commits())
        .as(
            diagnosis(
                "empty-commit",
                "The second run had nothing new, and still committed. An append with no files makes a snapshot too."))
        .isEqualTo(1);
  }

  @Test
  void tellsNewFilesFromKnownOnes(Answer answer) {
    DataFile known = write("harbour/2026-01");
    orders.newAppend().appendFile(known).appendFile(write("harbour/2026-02")).commit();

    assertAdds(answer, known.location(), write("station/2026-01").location());
  }

  private DataFile write(String name) {
    List<Record> rows = Shop.orders("2026-0" + (rowCounts.size() + 1), 1 + random.nextInt(5));
    DataFile file = Rows.write(orders, name, rows);
    rowCounts.put(shortened(file), file.recordCount());
    return file;
  }

  private String shortened(DataFile file) {
    return file.location().replace(orders.location() + "/data/", "");
  }

  private void assertAdds(Answer answer, String... locations) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);

    answer.call(METHOD, orders, List.of(locations));

    assertEachListedOnce(baseline.assertHistoryKept());
    assertThat(answer.commits())
        .as(
            diagnosis(
                "several-commits",
                "A load that fails between two commits leaves half of its files in the table. One append can take them all."))
        .isEqualTo(1);
  }

  private void assertEachListedOnce(Table table) {
    List<DataFile> files = Rows.files(table);
    List<String> listed = files.stream().map(this::shortened).toList();
    assertThat(listed)
        .as(
            diagnosis(
                "missing-file",
                "The table does not list a file that it should. Add each one where it lies, compare whole locations and not names, and commit."))
        .containsAll(rowCounts.keySet());
    assertThat(listed)
        .as(
            diagnosis(
                "listed-twice",
                "Some rows now count twice. An append does not check whether the table has a file already, so look first."))
        .isEqualTo(List.copyOf(rowCounts.keySet()));
    assertThat(files.stream().map(DataFile::recordCount).toList())
        .as(
            diagnosis(
                "wrong-metrics",
                "These are the row counts that the table has for its files. A commit believes what it is told, so take them from each file's footer."))
        .isEqualTo(List.copyOf(rowCounts.values()));
  }
}
