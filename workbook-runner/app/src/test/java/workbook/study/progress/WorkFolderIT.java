package workbook.study.progress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workbook.base.Console;
import workbook.base.FolderListing;
import workbook.base.TextFiles;
import workbook.testing.CommandResult;
import workbook.testing.Fixture;
import workbook.testing.Workbook;

class WorkFolderIT {
  @TempDir Path folder;

  @Test
  void hintsComeOneAtATime() {
    Workbook workbook = Fixture.course(folder);

    workbook
        .run("hint", "twice")
        .exits(0)
        .prints("First hint.", "For another")
        .neverSays("Second hint.");
    workbook.run("hint", "twice").prints("First hint.", "Second hint.", "last hint");
    workbook.run("hint", "twice").exits(0).prints("Hint 2 of 2");
  }

  @Test
  void theSolutionIsShownOnlyAfterAYes() {
    Workbook workbook = Fixture.course(folder);

    workbook.run("solution", "twice").exits(0).warns("[y/N]", "Not shown").neverSays("2 * n");
    workbook.typing("y\n").run("solution", "twice").exits(0).prints("2 * n");
  }

  @Test
  void everyResetKeepsItsOwnBackup() {
    Workbook workbook = Fixture.course(folder);

    workbook
        .file("my-work/twice.jsh", "first")
        .run("reset", "twice")
        .exits(0)
        .prints("my-work/backups/twice.jsh.");
    workbook.file("my-work/twice.jsh", "second").run("reset", "twice").exits(0);
    workbook.run("reset", "twice").exits(0).neverSays("kept");

    assertThat(backups(workbook)).containsExactlyInAnyOrder("first", "second");
    assertThat(workbook.read("my-work/twice.jsh"))
        .isEqualTo(workbook.read("exercises/twice/starter.jsh"));
  }

  @Test
  void aResetThatCannotKeepABackupChangesNothing() {
    Workbook workbook =
        Fixture.course(folder).file("my-work/twice.jsh", "mine").file("my-work/backups", "a file");

    workbook.run("reset", "twice").exits(3).warns("backups");

    assertThat(workbook.read("my-work/twice.jsh")).isEqualTo("mine");
  }

  @Test
  void submitPacksTheAnswersAndNamesWhatItLeftOut() throws IOException {
    Workbook workbook = Fixture.course(folder);
    workbook.run("submit", "--name", "me").exits(2).warns("no answers");
    workbook.file("my-work/twice.jsh", Fixture.TWICE).file("my-work/add-note.jsh.txt", "");

    workbook
        .run("submit", "--name", "Zoë K")
        .exits(0)
        .prints("1 of 2")
        .warns("add-note.jsh.txt is left out");
    workbook.run("submit", "--name", "../up").exits(2);

    try (ZipFile zip = new ZipFile(folder.resolve("Zoë K.zip").toFile())) {
      assertThat(zip.size()).isEqualTo(1);
      assertThat(zip.getInputStream(zip.getEntry("twice.jsh"))).hasContent(Fixture.TWICE);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"format\":1,",
        "null",
        "[]",
        "{\"format\":1}",
        "{\"format\":1,\"steps\":7}"
      })
  void damagedProgressIsSetAside(String damaged) {
    Workbook workbook = Fixture.course(folder).file("my-work/progress.json", damaged);

    workbook.run().exits(0).warns("progress.json was damaged");
    workbook.run().exits(0).neverSays("damaged");

    assertThat(backups(workbook)).containsExactly(damaged);
  }

  @Test
  void progressOfFormatOneOpensAndANewerOneIsLeftAlone() {
    String one =
        """
        {"format":1,"current":"start","steps":{},"finished":["start"],"passed":["add-note"],"hints":{"twice":1}}""";
    Workbook workbook = Fixture.course(folder).file("my-work/progress.json", one);
    workbook.run().prints("1 of 1 lesson read, 1 of 2 exercises passed", "check --watch twice");
    workbook.run("hint").prints("Second hint.");

    workbook
        .file("my-work/progress.json", "{\"format\":2}")
        .run("hint", "twice")
        .exits(2)
        .warns("newer workbook");

    assertThat(workbook.read("my-work/progress.json")).isEqualTo("{\"format\":2}");
  }

  @Test
  void aSecondTerminalWaitsForTheFirstAndLosesNothing() throws Exception {
    Workbook workbook = Fixture.course(folder);
    WorkFolder work =
        new WorkFolder(
            workbook.path("my-work"),
            folder,
            new Console(System.in, System.out, System.err, false, false));
    List<CompletableFuture<CommandResult>> others =
        Stream.of("twice", "twice", "add-note")
            .map(
                id ->
                    CompletableFuture.supplyAsync(
                        () -> CommandResult.of(workbook.process("hint", id)),
                        task -> new Thread(task).start()))
            .toList();

    int mine = 0;
    while (!others.stream().allMatch(CompletableFuture::isDone)) {
      String id = "exercise-" + mine++;
      work.update(progress -> progress.withPassed(id, new PassRecord("answer", "checker")));
    }

    others.forEach(other -> other.join().exits(0));
    assertThat(work.progress().hints()).isEqualTo(Map.of("twice", 2, "add-note", 1));
    assertThat(work.progress().passed()).hasSize(mine);
  }

  private static List<String> backups(Workbook workbook) {
    return FolderListing.children(workbook.path("my-work/backups")).stream()
        .map(TextFiles::read)
        .toList();
  }
}
