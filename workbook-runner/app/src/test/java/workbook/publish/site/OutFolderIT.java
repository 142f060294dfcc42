package workbook.publish.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.base.AtomicFiles;
import workbook.testing.CommandResult;
import workbook.testing.Workbook;

/** What {@code --out} may name. Each refusal comes before any lesson runs. */
class OutFolderIT {
  @TempDir Path folder;
  private Workbook workbook;

  @BeforeEach
  void course() {
    workbook = Workbook.in(folder).lesson("01-one", "int n = 1;\n");
  }

  @Test
  void refusesAFolderThatItDidNotWrite() throws IOException {
    AtomicFiles.write(folder.resolve("thesis/index.html"), "mine");
    AtomicFiles.write(folder.resolve("repository/.git/HEAD"), "mine");
    AtomicFiles.write(folder.resolve("namesake/.workbook-site"), "mine");
    Files.createSymbolicLink(folder.resolve("link"), Path.of("thesis"));
    for (String out : List.of("thesis", "repository", "namesake", "link")) {
      refuses(out, "is not empty, and is not a site");
    }
    assertThat(folder.resolve("link")).isSymbolicLink();
  }

  @Test
  void refusesTheDefaultFolderLikewise() {
    workbook.file("build/site/index.html", "mine");
    workbook.run("build").exits(2).warns("is not empty").neverSays("Running");
    assertThat(workbook.read("build/site/index.html")).isEqualTo("mine");
  }

  @Test
  void refusesAFileAndALinkThatLeadsInACircle() throws IOException {
    AtomicFiles.write(folder.resolve("notes.txt"), "mine");
    Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
    refuses("notes.txt", "notes.txt is a file");
    refuses("notes.txt/site", "notes.txt is a file");
    refuses("loop", "leads in a circle");
  }

  @Test
  void refusesTheCourseAndItsSources() {
    refuses(".", "holds the course itself");
    refuses("", "holds the course itself");
    refuses(workbook.path("").toString(), "holds the course itself");
    refuses(workbook.path("site").toString(), "among the course's sources");
    refuses(workbook.path("lessons/html").toString(), "among the course's sources");
  }

  @Test
  void refusesToReplaceTheFolderThatTheShellIsIn() throws IOException {
    Path empty = Files.createDirectory(folder.resolve("empty"));
    CommandResult.of(workbook.process("build", "--out", ".").directory(empty.toFile()))
        .exits(2)
        .warns("holds the current folder");
    assertThat(empty).isEmptyDirectory();
  }

  private void refuses(String out, String why) {
    Map<String, String> before = FolderContents.of(folder);
    workbook.run("build", "--out", out).exits(2).warns(why, "--out DIR").neverSays("Running");
    assertThat(FolderContents.of(folder)).isEqualTo(before);
  }
}
