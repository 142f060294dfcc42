package workbook.study.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import workbook.testing.Fixture;
import workbook.testing.Workbook;

/** The fixture course, with a lesson that has some of everything. */
final class LearnFixture {
  private static final String LESSON =
      """
      // Welcome to *tables*.

      import org.apache.iceberg.*;
      import workbook.kit.*;

      // [#create]
      // == Create

      var catalog = Scratch.catalog();
      Table stores = catalog.loadTable(Shop.createStores(catalog));
      int kiosks = 3;
      System.out.println("created " + kiosks);

      // [#count]
      // == Count
      //
      // [predict]
      // ====
      // How many rows?
      //
      // * [ ] None.
      // * [x] Three.
      //
      // The kiosks were committed.
      // ====

      System.out.println(Rows.read(stores).size() + " rows");

      // [#append]
      // == Append

      Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01"));
      System.out.println("orders at " + orders.currentSnapshot().snapshotId());
      System.out.println("stores at " + catalog.loadTable(Shop.STORES).currentSnapshot().snapshotId());

      // picture::race[from=create]
      //
      // [reflect]
      // ====
      // Why commit?
      //
      // So that readers see it.
      // ====
      """;

  private LearnFixture() {}

  static Workbook in(Path folder) {
    return Fixture.course(folder)
        .lesson("01-start", LESSON)
        .lesson("02-more", "// More to come.\n");
  }

  /** As if the student had quit at this step of the first lesson. */
  static Workbook at(String step, Path folder) {
    return in(folder)
        .file(
            "my-work/progress.json",
            """
        {"format": 1, "current": "start", "steps": {"start": "%s"},
         "finished": [], "passed": [], "hints": {}}"""
                .formatted(step));
  }

  static JsonNode progress(Workbook workbook) throws IOException {
    return new ObjectMapper().readTree(workbook.read("my-work/progress.json"));
  }
}
