package workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import workbook.base.TextFiles;
import workbook.testing.CommandResult;
import workbook.testing.Workbook;

/** A lesson passes only on positive evidence from its checker, and only then is it recorded. */
class CheckerIT {
  private static final String PASSES = "@Test void passes() {}\n";
  private static final String COMMITS =
      """
      import workbook.kit.*;
      var catalog = Scratch.catalog("Alice");
      Shop.createOrders(catalog);
      // == Wins
      var table = catalog.loadTable(Shop.ORDERS);
      Show.outcome(() -> table.updateSchema().addColumn("tip", Shop.ORDERS_SCHEMA.findType(1)).commit());
      long twice(long n) { return 2 * n; }
      """;
  private static final String SEES_THE_COMMIT =
      """
      @Test void aliceWins(Lesson lesson, Catalog catalog) {
        assertThat(lesson.commits("wins")).containsExactly(new Lesson.Commit("Alice", "shop.orders", true));
        assertThat(lesson.outcomes("wins")).containsExactly("succeeded");
        assertThat(lesson.tableAfter("intro", Shop.ORDERS).schema().findField("tip")).isNull();
        assertThat(catalog.loadTable(Shop.ORDERS).schema().findField("tip")).isNotNull();
        assertThat(lesson.value(Table.class, "table").schema().schemaId()).isOne();
        assertThat(lesson.value("1 + 1")).isEqualTo(2);
        assertThat(lesson.call("twice", 21)).isEqualTo(42L);
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void verifyAll() throws IOException {
    Workbook workbook = Workbook.in(folder);
    Map.of(
            "no-test", "void helper() {}",
            "private-test", PASSES + "@Test private void hidden() {}",
            "disabled", PASSES + "@Disabled @Test void later() {}",
            "assumes", PASSES + "@Test void maybe() { Assumptions.assumeTrue(false); }",
            "before-all",
                PASSES + "@BeforeAll static void setUp() { throw new Error(\"no beans\"); }",
            "after-all", PASSES + "@AfterAll static void end() { throw new Error(\"no soap\"); }",
            "empty-factory", "@TestFactory List<DynamicTest> none() { return List.of(); }",
            "does-not-compile", "@Test void t() { int cups = \"\"; }",
            "unknown-step", "@Test void t(Lesson lesson) { lesson.output(\"pour\"); }",
            "nested-class", PASSES + "static class More { @Test void t() { fail(\"it ran\"); } }")
        .forEach((id, members) -> workbook.lesson("1-" + id, "").checker("1-" + id, members));
    workbook.file("lessons/1-no-checker/lesson.jsh", "// = Title\n");
    workbook.file("lessons/1-no-script/notes.txt", "");
    workbook.lesson("1-no-table", "// picture::tree[]");
    workbook.lesson("1-commits", COMMITS).checker("1-commits", SEES_THE_COMMIT);
    workbook
        .lesson("1-commit-removed", COMMITS.replace(".commit()", ""))
        .checker("1-commit-removed", SEES_THE_COMMIT)
        .file("lessons/1-commit-removed/output.txt", "as it was");

    Files.writeString(folder.resolve("out"), workbook.run("verify", "--update").exits(1).out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no-checker       | has no checker. Add NoCheckerCheck.java
          no-script        | lessons/1-no-script/lesson.jsh is missing
          no-table         | There is no such table to draw here
          no-test          | NoTestCheck.java has no test
          private-test     | must not be private
          disabled         | later() was skipped
          assumes          | maybe() was skipped
          before-all       | set-up or clean-up failed at lessons/1-before-all/BeforeAllCheck.java:3
          after-all        | no soap
          empty-factory    | It did not run
          does-not-compile | lessons/1-does-not-compile/DoesNotCompileCheck.java:2
          unknown-step     | The lesson has no step 'pour', only [intro]
          nested-class     | it ran
          """)
  void failsAndRecordsNothing(String id, String cause) {
    assertThat(report(id)).startsWith("✗").contains(cause);
    assertThat(output(id)).doesNotExist();
  }

  @Test
  void aPassingCheckerLetsTheOutputBeRecorded() {
    assertThat(report("commits")).isEqualTo("✓ 1-commits (output recorded)\n");
    assertThat(output("commits")).content().endsWith("\n== wins\nsucceeded\n");
  }

  @Test
  void aChangedBehaviourFailsEvenUnderUpdate() {
    assertThat(report("commit-removed"))
        .contains(
            "Checker failed: alice wins, at lessons/1-commit-removed/CommitRemovedCheck.java:3");
    assertThat(output("commit-removed")).hasContent("as it was");
  }

  private static String report(String id) {
    return VerifyOutput.of(
        new CommandResult(1, TextFiles.read(folder.resolve("out")), ""), "1-" + id);
  }

  private static Path output(String id) {
    return Workbook.in(folder).path("lessons/1-" + id + "/output.txt");
  }
}
