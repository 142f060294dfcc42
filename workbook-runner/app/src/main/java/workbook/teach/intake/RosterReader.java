package workbook.teach.intake;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;

/** The names of a class: one a line, or the column {@code name} of a CSV file. */
public final class RosterReader {
  private RosterReader() {}

  public static List<String> read(Path file) {
    if (!Files.isRegularFile(file)) {
      throw WorkbookException.badInput(
          "There is no roster " + file + ". Give a file with one name a line.");
    }
    String text = TextFiles.read(file).replaceFirst("^sep=.\n", "");
    for (char delimiter : new char[] {',', ';', '\t', '|'}) {
      List<List<String>> rows = rows(text, delimiter);
      for (int header = 0; header < rows.size(); header++) {
        int column =
            rows.get(header).stream()
                .map(cell -> cell.toLowerCase(Locale.ROOT))
                .toList()
                .indexOf("name");
        if (column >= 0) {
          return names(file, rows.subList(header + 1, rows.size()), column);
        }
      }
    }
    List<List<String>> rows = rows(text, ',');
    for (List<String> row : rows) {
      if (row.stream().skip(1).anyMatch(cell -> !cell.isEmpty())
          || row.get(0).matches(".*[;\t].*")) {
        throw WorkbookException.badInput(
            file
                + " has several columns, as in '"
                + String.join(",", row)
                + "'. Head the right one 'name', or put a name with a comma in quotes.");
      }
    }
    return names(file, rows, 0);
  }

  private static List<String> names(Path file, List<List<String>> rows, int column) {
    List<String> names =
        rows.stream()
            .filter(row -> row.size() > column && !row.get(column).isEmpty())
            .map(row -> row.get(column))
            .toList();
    if (names.isEmpty()) {
      throw WorkbookException.badInput(
          file + " has no names that can be read. Give one a line, and close every quote.");
    }
    return names;
  }

  private static List<List<String>> rows(String text, char delimiter) {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get();
    try (CSVParser parser = CSVParser.parse(text, format)) {
      return parser.stream()
          .map(row -> row.stream().map(cell -> cell.replace('\u00A0', ' ').strip()).toList())
          .toList();
    } catch (IOException | UncheckedIOException e) {
      // Not CSV with this delimiter.
      return List.of();
    }
  }
}
