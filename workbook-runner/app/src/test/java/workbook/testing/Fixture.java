package workbook.testing;

import java.nio.file.Path;

/** A course with one lesson and two small exercises, {@code add-note} and {@code twice}. */
public final class Fixture {
  public static final String IMPORTS =
      "import org.apache.iceberg.*; import org.apache.iceberg.types.Types; import workbook.kit.*;\n";

  /** Passes {@code add-note}. Its commit is on line 3. */
  public static final String ADD_NOTE =
      addNote("table.updateSchema().addColumn(\"note\", Types.StringType.get()).commit();");

  public static final String TWICE = "long twice(long n) { return 2 * n; }\n";

  private Fixture() {}

  /** An answer to {@code add-note} whose body starts on line 3. */
  public static String addNote(String body) {
    return IMPORTS + "void addNote(Table table) throws Exception {\n" + body + "\n}\n";
  }

  public static Workbook course(Path folder) {
    return Workbook.in(folder)
        .lesson("01-start", "")
        .exercise(
            "add-note",
            "start",
            addNote("throw new UnsupportedOperationException();"),
            """
            @Test @Points(3) void addsIt(Answer answer, Catalog catalog) {
              Baseline baseline = Baseline.of(catalog, Shop.createStores(catalog));
              answer.call("addNote", catalog.loadTable(Shop.STORES));
              assertThat(workbook.check.Tables.columnsOf(baseline.assertHistoryKept()))
                  .as(Diagnosis.diagnosis("no-note", "Did you commit?")).contains("note");
            }""")
        .file("solutions/add-note.jsh", ADD_NOTE)
        .exercise(
            "twice",
            "start",
            "long twice(long n) { return -1; }\n",
            """
            @Test void doublesZero(Answer answer) {
              assertThat(answer.call(Long.class, "twice", 0L)).isEqualTo(0L);
            }
            @Test @Points(2) @Tag("hidden") void doublesAnyNumber(Answer answer, Random random) {
              long n = 1 + random.nextInt(1_000_000);
              assertThat(answer.call(Long.class, "twice", n))
                  .as(Diagnosis.diagnosis("not-doubled", "Twice means times 2.")).isEqualTo(2 * n);
            }""")
        .file("solutions/twice.jsh", TWICE);
  }
}
