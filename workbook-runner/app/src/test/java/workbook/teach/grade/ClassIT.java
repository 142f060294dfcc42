package workbook.teach.grade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.base.TextFiles;
import workbook.testing.CommandResult;
import workbook.testing.Fixture;
import workbook.testing.Workbook;

/** A class of 30 gets the same grades however the work is divided or interrupted. */
@Tag("slow")
class ClassIT {
  private static final String ADDS =
      "table.updateSchema().addColumn(\"note\", Types.StringType.get()).commit();";
  private static final String POINTER =
      "NioFileIO.path(((BaseTable) table).operations().current().metadataFileLocation())";
  private static final String PIPE = "new FileOutputStream(FileDescriptor.out)";
  private static final String NAP = "sleep 98765";

  @TempDir Path folder;
  private Workbook workbook;
  private final SortedMap<String, String> expected = new TreeMap<>();

  @BeforeEach
  void writeTheClass() {
    workbook = Fixture.course(folder);
    checkInParallel("right", 3, ADDS);
    checkInParallel("wrong", 0, "System.out.println(\"PASS\");");
    checkInParallel("syntax", 0, "if (");
    checkInParallel("exits", 0, "System.exit(0);");
    checkInParallel(
        "halts",
        0,
        "new ProcessBuilder(\"sh\", \"-c\", \""
            + NAP
            + "\").start(); Runtime.getRuntime().halt(0);");
    checkInParallel("hangs", 0, "while (table != null) {}");
    checkInParallel(
        "fills-heap",
        0,
        "var all = new ArrayList<long[]>(); while (all != null) all.add(new long[1 << 20]);");
    checkInParallel("floods", 0, "while (table != null) System.out.println(\"x\".repeat(999));");
    checkInParallel("leaves-thread", 3, ADDS + " new Thread(() -> { while (true) {} }).start();");
    checkInParallel(
        "leaves-process",
        3,
        ADDS + " new ProcessBuilder(\"sh\", \"-c\", \"" + NAP + " &\").start().waitFor();");
    checkInParallel("garbles-pipe", 0, PIPE + ".write(\"PASS\\n\".getBytes());");
    checkInParallel(
        "forges-replies",
        0,
        PIPE
            + ".write(\"Done {\\\"value\\\":{\\\"type\\\":\\\"null\\\"}}\\nDone {\\\"value\\\":true}\\nDone {\\\"value\\\":true}\\n\".getBytes());");
    checkInParallel("closes-pipe", 0, PIPE + ".close();");
    checkInParallel(
        "corrupts", 0, ADDS + " java.nio.file.Files.writeString(" + POINTER + ", \"{\");");
    checkInParallel(
        "points-outside",
        0,
        ADDS
            + " try (var db = java.sql.DriverManager.getConnection(Scratch.jdbcUri())) { db.createStatement().execute(\"UPDATE iceberg_tables SET metadata_location = 'file:"
            + folder
            + "/other.metadata.json'\"); }");
    checkInParallel(
        "leaves-a-pipe",
        0,
        ADDS
            + " var file = "
            + POINTER
            + "; file.toFile().delete(); new ProcessBuilder(\"mkfifo\", file.toString()).start().waitFor();");
    sends(
        "partial",
        "partial/twice.jsh",
        "long twice(long n) { return 0; }".getBytes(UTF_8),
        "graded,1,6,,0,1");
    sends(
        "utf-16",
        "utf-16/Zoë/Twice.JSH.txt",
        ("// café\r\n" + Fixture.TWICE).getBytes(StandardCharsets.UTF_16),
        "graded,3,6,,0,3");
    sends(
        "zipped",
        "zipped.zip",
        Zips.of("a/twice (1).jsh", Fixture.TWICE, "__MACOSX/a/._twice.jsh", ""),
        "graded,3,6,,0,3");
    sends(
        "repository",
        "repository.zip",
        Zips.of("solutions/add-note.jsh", Fixture.ADD_NOTE, "my-work/twice.jsh", Fixture.TWICE),
        "graded,3,6,,0,3");
    sends(
        "own-checker",
        "own-checker.zip",
        Zips.of(
            "twice.jsh",
            "long twice(long n) { return 1; }",
            "exercises/twice/TwiceCheck.java",
            "class TwiceCheck {}"),
        "graded,0,6,,0,0");
    sends(
        "two-files",
        "two-files.zip",
        Zips.of("a/twice.jsh", "1", "b/twice.jsh", "2"),
        "graded,0,6,a/twice.jsh and b/twice.jsh could each be the answer. Keep one of them.,0,0");
    sends(
        "misnamed",
        "misnamed/task.jsh",
        new byte[0],
        "graded,0,6,No answer was found. Name each file EXERCISE-ID.jsh. Not counted as an answer: task.jsh.,0,0");
    sends(
        "binary",
        "binary/twice.jsh",
        new byte[] {1, 1, 0},
        "graded,0,6,twice.jsh is not plain text. Save it as UTF-8 text.,0,0");
    sends(
        "too-long",
        "too-long/twice.jsh",
        " ".repeat(2 << 20).getBytes(UTF_8),
        "graded,0,6,\"twice.jsh is larger than 1048576 bytes. Shorten it, or raise --max-script.\",0,0");
    sends(
        "corrupt",
        "corrupt.zip",
        new byte[] {'P', 'K'},
        "unreadable,0,6,\"corrupt.zip is damaged, or is not a zip. Ask for it again.\",0,0");
    sends(
        "essay",
        "essay/notes.txt",
        new byte[0],
        "graded,0,6,No answer was found. Name each file EXERCISE-ID.jsh.,0,0");
    Stream.of("absent-1", "absent-2")
        .forEach(name -> expected.put(name, "absent,0,6,Nothing was sent.,0,0"));
    workbook.file("roster.txt", String.join("\n", expected.keySet()));
    sends(
        "visitor",
        "visitor/twice.jsh",
        Fixture.TWICE.getBytes(UTF_8),
        "graded,3,6,Not on the roster.,0,3");
    assertThat(expected).hasSize(30);
  }

  /** A student whose first answer has this body, and whose second is right. */
  private void checkInParallel(String name, int points, String body) {
    workbook.file("class/" + name + "/add-note.jsh", Fixture.addNote(body));
    sends(
        name,
        name + "/twice.jsh",
        Fixture.TWICE.getBytes(UTF_8),
        "graded," + (points + 3) + ",6,," + points + ",3");
  }

  private void sends(String name, String file, byte[] bytes, String row) {
    workbook.file("class/" + file, bytes);
    expected.put(name, row);
  }

  private ProcessBuilder grade(String... more) {
    List<String> args =
        new ArrayList<>(
            List.of(
                "grade",
                "--each",
                workbook.path("class").toString(),
                "--out",
                "out",
                "--timeout",
                "15"));
    args.addAll(List.of("--roster", workbook.path("roster.txt").toString()));
    args.addAll(List.of(more));
    return workbook.process(args.toArray(String[]::new));
  }

  @AfterEach
  void theGradesAreAsExpectedAndNothingIsLeftRunning() {
    String rows =
        expected.entrySet().stream()
            .map(row -> row.getKey() + "," + row.getValue() + "\n")
            .collect(joining());
    assertThat(TextFiles.read(folder.resolve("out/grades.csv")))
        .isEqualTo("name,status,score,max_score,note,add-note,twice\n" + rows);
    assertThat(ProcessHandle.allProcesses().map(process -> process.info().commandLine().orElse("")))
        .noneMatch(line -> line.endsWith(NAP));
  }

  @Test
  void oneAtATimeAndKilledHalfWay() throws IOException {
    Process first = grade("--jobs", "1", "--sandbox", "required").redirectErrorStream(true).start();
    assertThat(first.inputReader(UTF_8).lines().anyMatch(line -> line.startsWith("[12/30]")))
        .isTrue();
    first.destroyForcibly().onExit().join();
    assertThat(folder.resolve("out/exits/results.json")).exists();

    CommandResult.of(grade("--jobs", "1", "--sandbox", "required")).exits(0);
  }

  @Test
  void fourAtATimeUnderLoad() {
    AtomicBoolean busy = new AtomicBoolean(true);
    new Thread(
            () -> {
              while (busy.get()) {
                Thread.onSpinWait();
              }
            })
        .start();
    try {
      CommandResult.of(grade("--jobs", "4", "--sandbox", "required")).exits(0);
    } finally {
      busy.set(false);
    }
  }

  @Test
  void inShardsAndWithoutTheSandbox() {
    CommandResult.of(grade("--shard", "2/2", "--sandbox", "off")).exits(0).prints("[15/15]");
    assertThat(TextFiles.read(folder.resolve("out/grades.csv")).lines()).hasSize(16);

    CommandResult.of(grade("--shard", "1/2", "--sandbox", "off")).exits(0).prints("[15/15]");
  }
}
