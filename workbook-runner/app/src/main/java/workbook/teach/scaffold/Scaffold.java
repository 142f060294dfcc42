package workbook.teach.scaffold;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import workbook.base.AtomicFiles;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;
import workbook.course.Course;
import workbook.course.Ids;
import workbook.course.LessonFolder;

/** Writes the files of a new lesson or exercise, and never over anything that is there. */
public final class Scaffold {
  private final Path root;
  private final String id;

  public Scaffold(Path root, String id) {
    if (!Ids.isValid(id)) {
      throw WorkbookException.badInput(
          "'"
              + id
              + "' is no id. Use lower-case words with hyphens between them, as in two-writers.");
    }
    this.root = root;
    this.id = id;
  }

  /** Adds a lesson after the last one. In an empty folder, this starts a course. */
  public LessonFolder lesson() {
    List<LessonFolder> lessons =
        Files.isDirectory(root.resolve("lessons")) ? Course.load(root).lessons() : List.of();
    for (LessonFolder other : lessons) {
      if (other.id().equals(id)) {
        throw WorkbookException.badInput(other.path() + " exists already. Choose another id.");
      }
    }
    int number = lessons.stream().mapToInt(LessonFolder::number).max().orElse(0) + 1;
    Path folder =
        root.resolve("lessons").resolve(String.format(Locale.ROOT, "%02d-%s", number, id));
    write(folder.resolve("lesson.jsh"), "lesson.jsh", id);
    write(folder.resolve(Ids.checkerClass(id) + ".java"), "LessonCheck.java.txt", id);
    return new LessonFolder(number, id, folder);
  }

  /** Adds an exercise with a right and a wrong answer, and returns the files that it wrote. */
  public Set<String> exercise(LessonFolder lesson) {
    Map<String, String> templates = new LinkedHashMap<>();
    templates.put("exercises/" + id + "/exercise.adoc", "exercise.adoc");
    templates.put("exercises/" + id + "/starter.jsh", "starter.jsh");
    templates.put(
        "exercises/" + id + "/" + Ids.checkerClass(id) + ".java", "ExerciseCheck.java.txt");
    templates.put("solutions/" + id + ".jsh", "solution.jsh");
    templates.put("solutions/wrong/" + id + "/counts-files.jsh", "wrong.jsh");
    for (String file : templates.keySet()) {
      if (Files.exists(root.resolve(file))) {
        throw WorkbookException.badInput(file + " exists already. Choose another id.");
      }
    }
    templates.forEach((file, template) -> write(root.resolve(file), template, lesson.id()));
    return templates.keySet();
  }

  private void write(Path file, String template, String lesson) {
    AtomicFiles.write(
        file,
        TextFiles.resource(Scaffold.class, template)
            .replace(
                "${title}", Character.toUpperCase(id.charAt(0)) + id.substring(1).replace('-', ' '))
            .replace("${lesson}", lesson)
            .replace("${checker}", Ids.checkerClass(id)));
  }
}
