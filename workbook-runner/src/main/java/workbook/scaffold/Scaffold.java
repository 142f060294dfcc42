package workbook.scaffold;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import workbook.base.AtomicFiles;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;
import workbook.course.Course;
import workbook.course.Ids;
import workbook.course.LessonFolder;

/** Writes the files of a new lesson, and never over anything that is there. */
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
    write(folder.resolve("lesson.jsh"), "lesson.jsh");
    write(folder.resolve(Ids.checkerClass(id) + ".java"), "LessonCheck.java.txt");
    return new LessonFolder(number, id, folder);
  }

  private void write(Path file, String template) {
    AtomicFiles.write(
        file,
        TextFiles.resource(Scaffold.class, template)
            .replace(
                "${title}", Character.toUpperCase(id.charAt(0)) + id.substring(1).replace('-', ' '))
            .replace("${checker}", Ids.checkerClass(id)));
  }
}
