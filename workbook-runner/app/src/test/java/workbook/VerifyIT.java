package workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.base.FolderListing;
import workbook.process.Folders;
import workbook.testing.CommandResult;
import workbook.testing.Workbook;

/** Recorded output, the cache and {@code --keep}. */
class VerifyIT {
  private static final String SCRIPT =
      """
      // == Grind
      System.out.println("fine");
      // == Pour
      System.out.println(Files.readString(workbook.kit.Scratch.data("data/cups.txt")));
      """;

  @TempDir Path folder;

  @Test
  void aLessonRunsAgainExactlyWhenSomethingThatItDependsOnChanged() throws IOException {
    Workbook workbook = Workbook.in(folder);
    for (String name : List.of("1-same", "2-script", "3-checker", "4-data", "5-damaged")) {
      workbook.lesson(name, SCRIPT).file("lessons/" + name + "/data/cups.txt", "two cups");
    }
    workbook
        .run("verify")
        .exits(1)
        .prints("lessons/1-same/output.txt is missing", "./workbook verify --update same");
    workbook.run("verify", "--update").exits(0).prints("5 lessons verified.").neverSays("Running");
    workbook.run("verify").exits(0).prints("✓ 1-same (cached)").neverSays("Running");

    String output = "lessons/1-same/output.txt";
    String recorded = workbook.read(output);
    workbook.file(output, recorded.replace("two", "ten"));
    workbook
        .run("verify", "same")
        .exits(1)
        .prints("step pour\n    -ten cups\n    +two cups\n")
        .neverSays("grind");
    assertThat(workbook.read(output)).contains("ten cups");
    workbook.file(output, new byte[] {1, 2, 0, 0}).run("verify", "same", "--update").exits(0);
    assertThat(workbook.read(output)).isEqualTo(recorded);

    workbook
        .lesson("2-script", SCRIPT.replace("fine", "coarse"))
        .checker("3-checker", "@Test void t() { fail(\"stricter\"); }")
        .file("lessons/4-data/data/cups.txt", "six cups")
        .file("lessons/1-same/.lesson.jsh.swp", "an editor's");
    for (Path cached : FolderListing.children(folder.resolve("cache/transcripts"))) {
      if (FolderListing.name(cached).startsWith("damaged-")) {
        Files.writeString(cached, "{}");
      }
    }
    workbook
        .run("verify")
        .exits(1)
        .prints(
            "✓ 1-same (cached)",
            "+coarse",
            "stricter",
            "+six cups",
            "✓ 5-damaged\n",
            "2 lessons verified, 3 failed.");
    workbook.run("verify", "1", "--no-cache").exits(0).prints("✓ 1-same\n").warns("Running 1-same");
  }

  @Test
  void keepLeavesTheScratchFolderAndSaysWhere() {
    Workbook workbook =
        Workbook.in(folder)
            .lesson(
                "1-kept",
                "Files.writeString(workbook.kit.Scratch.folder().resolve(\"note\"), \"hello\");");

    CommandResult result =
        workbook.run("verify", "--update", "--keep").exits(0).warns("1-kept are kept in ");

    Path kept = Path.of(result.err().replaceFirst("(?s).* are kept in ", "").strip());
    assertThat(kept.resolve("note")).hasContent("hello");
    Folders.delete(kept);
  }
}
