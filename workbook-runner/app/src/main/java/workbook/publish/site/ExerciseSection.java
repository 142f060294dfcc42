package workbook.publish.site;

import static java.util.stream.Collectors.joining;

import java.util.List;
import workbook.base.TextFiles;
import workbook.course.Block;
import workbook.course.Exercise;
import workbook.course.Source;

/** A lesson's exercises at the end of its page: each task, with its starter and hints folded. */
final class ExerciseSection {
  private static final String FOLD = "=========";
  private static final String SIDEBAR = "*********";

  private final PageWriter out;
  private final boolean withSolutions;

  ExerciseSection(PageWriter out, boolean withSolutions) {
    this.out = out;
    this.withSolutions = withSolutions;
  }

  void write(List<Exercise> exercises) {
    if (!exercises.isEmpty()) {
      out.add("", "[#lesson-exercises]", "== Exercises");
      exercises.forEach(this::write);
    }
  }

  private void write(Exercise exercise) {
    Source starter = exercise.starter();
    Block.Prose task = exercise.task();
    out.at(starter, 1)
        .add(
            "",
            "[#exercise-" + exercise.id() + "]",
            "=== " + exercise.title(),
            "",
            "[.exercise]",
            SIDEBAR);
    out.copy(task.line(), task.asciidoc());
    out.add("", VerbatimBlock.text("command", "./workbook check --watch " + exercise.id()));
    int codeFrom = task.line() - 1 + (int) task.asciidoc().lines().count();
    folded("The starter", "starter", starter.text().lines().skip(codeFrom).collect(joining("\n")));
    hints(exercise);
    exercise
        .solution()
        .filter(unused -> withSolutions)
        .ifPresent(solution -> folded("A solution", "solution", solution.text()));
    out.add(SIDEBAR);
  }

  private void hints(Exercise exercise) {
    Source file =
        new Source(
            exercise.path() + "/exercise.adoc",
            TextFiles.read(exercise.folder().resolve("exercise.adoc")));
    for (int i = 0; i < exercise.hints().size(); i++) {
      String hint = exercise.hints().get(i);
      int line =
          1
              + (int)
                  file.text()
                      .chars()
                      .limit(Math.max(0, file.text().indexOf(hint)))
                      .filter(c -> c == '\n')
                      .count();
      out.at(file, line)
          .add("", ".Hint " + (i + 1), "[.hint%collapsible]", FOLD)
          .copy(line, hint)
          .add(FOLD);
    }
  }

  private void folded(String title, String role, String code) {
    out.add(
        "",
        "." + title,
        "[." + role + "%collapsible]",
        FOLD,
        VerbatimBlock.java("code", code.strip()),
        FOLD);
  }
}
