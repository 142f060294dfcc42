package workbook.teach.grade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workbook.base.AtomicFiles;
import workbook.course.Source;
import workbook.teach.intake.RosterReader;
import workbook.teach.intake.Submission;
import workbook.teach.intake.SubmissionContents;
import workbook.teach.intake.SubmissionList;
import workbook.teach.intake.UnreadableSubmissionException;

class IntakeTest {
  @TempDir Path folder;

  private Path file(String name, byte[] bytes) {
    AtomicFiles.write(folder.resolve(name), bytes);
    return folder.resolve(name);
  }

  private Path file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  private static SubmissionContents open(Submission submission) {
    return submission.open(Set.of("add-note", "twice"), 20, 1000);
  }

  private static SubmissionContents open(Path path) {
    try (SubmissionList submissionList = new SubmissionList()) {
      submissionList.add(path);
      return open(submissionList.byName().values().iterator().next());
    }
  }

  private SubmissionContents zip(Object... pairs) {
    return open(file("sam.zip", Zips.of(pairs)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "add-note.jsh", "a/b/add-note.jsh", "Add-Note.JSH", "add-note.jsh.txt", "add-note (1).jsh",
            "add-note.jsh (2).txt",
        "add_note.jsh", "add-note - Copy.jsh", "add-note-1.jsh", "a\\b\\add-note.jsh",
            "../../add-note.jsh", "/tmp/add-note.jsh",
        "solutions/add-note.jsh"
      })
  void findsAnAnswerUnderTheNamesThatStudentsGiveIt(String name) {
    SubmissionContents contents =
        zip(name, "mine", "__MACOSX/add-note.jsh", "junk", "._add-note.jsh", "junk");

    assertThat(contents.answers().get("add-note").text()).isEqualTo("mine");
    assertThat(contents.uncounted()).isEmpty();
  }

  @Test
  void readsAnyUsualEncodingAndWindowsNames() {
    for (Charset charset :
        List.of(
            UTF_8,
            StandardCharsets.UTF_16,
            Charset.forName("x-UTF-16LE-BOM"),
            Charset.forName("windows-1252"))) {
      byte[] zip =
          Zips.inCharset(
              Charset.forName("IBM437"), "Zoë/twice.jsh", "// café\r\nx\r\n".getBytes(charset));

      assertThat(open(file("sam.zip", zip)).answers().get("twice"))
          .isEqualTo(new Source("Zoë/twice.jsh", "// café\nx\n"));
    }
  }

  @Test
  void inACopyOfTheRepositoryOnlyMyWorkCounts() {
    Object[] course = {
      "r/lessons/01-a/lesson.jsh",
      "",
      "r/solutions/twice.jsh",
      "ours",
      "r/solutions/add-note.jsh",
      "ours"
    };
    Object[] own = {
      "r/my-work/twice.jsh",
      "mine",
      "r/my-work/backups/twice.jsh",
      "old",
      "r/add-note.jsh",
      "stray",
      "r/me.zip",
      "old"
    };

    SubmissionContents contents =
        zip(Stream.concat(Arrays.stream(course), Arrays.stream(own)).toArray());

    assertThat(contents.answers().values())
        .containsExactly(new Source("r/my-work/twice.jsh", "mine"));
    assertThat(contents.uncounted()).containsExactly("r/add-note.jsh");
    assertThat(zip(course).answers()).isEmpty();
  }

  @Test
  void saysSoWhereTwoFilesCouldBeTheAnswer() {
    SubmissionContents contents =
        zip(
            "twice.jsh",
            "a",
            "twice (1).jsh",
            "b",
            "add-note.jsh",
            "same\n",
            "x/add-note.jsh",
            "same\r\n");

    assertThat(contents.answers()).containsOnlyKeys("add-note");
    assertThat(contents.refused().get("twice"))
        .startsWith("twice (1).jsh and twice.jsh could each be the answer");
  }

  @Test
  void listsWhatItDoesNotRecogniseAndRefusesWhatIsTooLarge() {
    SubmissionContents contents =
        zip("task1.jsh", "", "add-note.java", "", "notes.txt", "", "twice.jsh", "x".repeat(1001));

    assertThat(contents.uncounted()).containsExactly("add-note.java", "task1.jsh");
    assertThat(contents.refused().get("twice")).contains("larger than 1000 bytes");
  }

  @Test
  void followsNoLink() throws IOException {
    file("secret/add-note.jsh", "ours");
    Path sam = Files.createDirectories(folder.resolve("sam"));
    Files.createSymbolicLink(sam.resolve("twice.jsh"), folder.resolve("secret/add-note.jsh"));
    Files.createSymbolicLink(sam.resolve("more"), folder.resolve("secret"));

    assertThat(open(sam).answers()).isEmpty();
    assertThat(open(sam).refused().get("twice")).contains("is a link");
  }

  @Test
  void aDamagedOrOverfullZipIsUnreadable() {
    byte[] whole = Zips.of("twice.jsh", "mine");
    Object[] many = IntStream.range(0, 42).mapToObj(i -> "f" + i).toArray();

    assertThatThrownBy(() -> open(file("cut.zip", Arrays.copyOf(whole, whole.length - 30))))
        .isInstanceOf(UnreadableSubmissionException.class)
        .hasMessageContaining("cut.zip is damaged");
    assertThatThrownBy(() -> zip(many))
        .isInstanceOf(UnreadableSubmissionException.class)
        .hasMessageContaining("more than 20 entries");
    assertThatThrownBy(() -> open(file("sam.rar", "x")))
        .isInstanceOf(UnreadableSubmissionException.class)
        .hasMessageContaining("not a folder, a zip");
  }

  @Test
  void takesEachChildOfAPlatformsDownload() {
    byte[] upload = Zips.of("twice.jsh", "mine");
    try (SubmissionList submissionList = new SubmissionList()) {
      submissionList.addEach(
          file(
              "bulk.zip",
              Zips.of(
                  "class/a.zip",
                  upload,
                  "class/b_file_/up.zip",
                  upload,
                  "class/c/twice.jsh",
                  "mine",
                  "__MACOSX/x",
                  "")));

      assertThat(submissionList.byName()).containsOnlyKeys("a", "b_file_", "c");
      assertThat(submissionList.byName().values())
          .allSatisfy(
              submission -> assertThat(open(submission).answers()).containsOnlyKeys("twice"));
    }
  }

  @Test
  void noTwoSubmissionsShareAName() {
    try (SubmissionList submissionList = new SubmissionList()) {
      Stream.of(
              "x/a/sam.zip",
              "y/a/Sam.zip",
              "b/sam.zip",
              "c/kim.zip",
              "c/kim.zip",
              "c/grades.csv.zip")
          .forEach(name -> submissionList.add(file(name, "")));
      submissionList.add(file("c/kim/twice.jsh", "").getParent());

      assertThat(submissionList.byName())
          .containsOnlyKeys("x-a-sam", "y-a-Sam", "b-sam", "kim", "kim-2", "grades.csv-2");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sam\nZoë K\n",
        "\uFEFFName\r\n sam \r\n\r\nZoë K",
        "Class of 2026\nid;name\n1;sam\n2;\"Zoë K\"\n;\n",
        "name\tid\nsam\t1\nZoë K\t2"
      })
  void readsARosterAsSpreadsheetsSaveIt(String text) {
    assertThat(RosterReader.read(file("roster.csv", text))).containsExactly("sam", "Zoë K");
  }

  @Test
  void doesNotGuessARostersColumn() {
    assertThatThrownBy(() -> RosterReader.read(file("roster.csv", "1,sam\n")))
        .hasMessageContaining("Head the right one 'name'");
  }
}
