package workbook.publish.site;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;
import workbook.course.Source;
import workbook.record.MatrixCell;
import workbook.run.transcript.Transcript;
import workbook.run.verify.LessonVerdict;

/**
 * A page of the site folder that may quote the lessons: a line {@code cells::NAME[]} becomes a
 * table of all the cells that they recorded for that matrix.
 */
final class ReferencePage {
  private static final Pattern MACRO = Pattern.compile("cells::([^\\[]+)\\[]");

  private ReferencePage() {}

  static Page of(PageSource origin, List<LessonVerdict.Verified> lessons) {
    Source source = new Source(origin.name(), TextFiles.read(origin.file()));
    PageWriter out = new PageWriter(origin, source);
    int number = 0;
    for (String line : source.text().lines().toList()) {
      Matcher macro = MACRO.matcher(line);
      out.at(++number).add(macro.matches() ? table(macro.group(1), lessons, source, number) : line);
    }
    return out.page();
  }

  private static String table(
      String matrix, List<LessonVerdict.Verified> lessons, Source source, int line) {
    Map<String, Map<String, String>> rows = new LinkedHashMap<>();
    Set<String> columns = new LinkedHashSet<>();
    for (LessonVerdict.Verified lesson : lessons) {
      for (Transcript.Step step : lesson.transcript().steps()) {
        for (MatrixCell cell :
            step.events().stream().flatMap(event -> MatrixCell.in(event).stream()).toList()) {
          if (cell.matrix().equals(matrix)) {
            String row =
                "xref:"
                    + PageSource.of(lesson.lesson()).path()
                    + ".adoc#"
                    + step.name()
                    + "["
                    + literal(cell.row())
                    + "]";
            rows.computeIfAbsent(row, unused -> new HashMap<>()).put(cell.column(), cell.result());
            columns.add(cell.column());
          }
        }
      }
    }
    if (rows.isEmpty()) {
      throw WorkbookException.failed(
          source.report(
              line, "No lesson recorded a cell of '" + matrix + "'. Add one with Scratch.cell."));
    }
    StringBuilder table = new StringBuilder("[.measured,options=header]\n|===\n|Measured");
    columns.forEach(column -> table.append(" |").append(literal(column)));
    rows.forEach(
        (row, results) -> {
          table.append("\n\n|").append(row);
          columns.forEach(
              column ->
                  table.append(" |").append(literal(results.getOrDefault(column, "not measured"))));
        });
    return table.append("\n|===").toString();
  }

  /** Character references for all that AsciiDoc or HTML might act on. */
  private static String literal(String text) {
    return Pattern.compile("[^\\p{L}\\p{N} -]")
        .matcher(text.replaceAll("\\s+", " "))
        .replaceAll(found -> "&#" + found.group().codePointAt(0) + ";");
  }
}
