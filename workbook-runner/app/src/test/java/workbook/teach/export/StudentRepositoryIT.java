package workbook.teach.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workbook.base.AtomicFiles;
import workbook.base.TextFiles;
import workbook.testing.CommandResult;
import workbook.testing.Fixture;
import workbook.testing.Workbook;

/** From the instructor to a student and back, with real Git and Maven. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class StudentRepositoryIT {
  private static final String COMMIT = "git add -A && git commit -q -m Work";

  @TempDir Path folder;

  @Test
  void exportCloneAnswerCommitCloneAgainAndTheMarksArrive() {
    Workbook instructor = Fixture.course(folder);
    instructor.file("site/index.adoc", "= Course\n\nlink:api/index.html[The API]\n");
    shell("git init -q handout");
    instructor.run("export", "student", "--out", "handout").exits(0);
    shell("cd handout && " + COMMIT + " && git clone -q . ../laptop");

    // Right for the test that students see, and wrong for the hidden one.
    AtomicFiles.write(
        folder.resolve("laptop/my-work/twice.jsh"), "long twice(long n) { return 0; }");
    AtomicFiles.write(folder.resolve("laptop/my-work/add-note.jsh"), Fixture.ADD_NOTE);
    AtomicFiles.write(folder.resolve("laptop/my-work/backups/old.jsh"), "");
    shell("laptop/workbook check twice")
        .warns("Building the workbook")
        .prints("Grading also runs 1 hidden test.");
    assertThat(folder.resolve("laptop/my-work/progress.json")).exists();
    shell("! laptop/workbook solution twice").warns("is not released");
    shell("laptop/workbook verify --update && laptop/workbook build --out site");
    assertThat(folder.resolve("site/api/workbook/check/Answer.html")).exists();
    shell("cd laptop && git clean -fdq lessons");

    String workflow = TextFiles.read(folder.resolve("laptop/.github/workflows/feedback.yml"));
    shell("cd laptop\n" + workflow.split("run: \\|\n")[1]);
    assertThat(TextFiles.read(folder.resolve("summary.md")))
        .contains("feedback only", "4 of 4 points");

    assertThat(shell("cd laptop && " + COMMIT + " && git show --name-only --format=").out().lines())
        .containsExactly("my-work/add-note.jsh", "my-work/twice.jsh");
    shell("git clone -q laptop sam");
    instructor.run("grade", "sam", "--out", "grades").exits(0);
    assertThat(TextFiles.read(folder.resolve("grades/grades.csv")).lines())
        .containsExactly("name,status,score,max_score,note,add-note,twice", "sam,graded,4,6,,3,1");
  }

  private CommandResult shell(String script) {
    ProcessBuilder builder = new ProcessBuilder("bash", "-ec", script).directory(folder.toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.startsWith("GIT_"));
    environment.put("GIT_CONFIG_GLOBAL", "/dev/null");
    for (String role : List.of("AUTHOR", "COMMITTER")) {
      environment.put("GIT_" + role + "_NAME", "test");
      environment.put("GIT_" + role + "_EMAIL", "test@example.invalid");
    }
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("WORKBOOK_CACHE", folder.resolve("cache").toString());
    environment.put("GITHUB_STEP_SUMMARY", folder.resolve("summary.md").toString());
    return CommandResult.of(builder).exits(0);
  }
}
