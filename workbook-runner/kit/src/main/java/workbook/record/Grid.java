package workbook.record;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows as aligned text. Columns of numbers align to the right, all others to the left. */
public record Grid(List<String> headers, List<List<String>> rows, List<Boolean> numeric) {
  public static Grid of(List<String> headers, List<? extends List<?>> rows) {
    if (rows.stream().anyMatch(row -> row.size() != headers.size())) {
      throw new IllegalArgumentException("Each row needs one value for each of " + headers);
    }
    return new Grid(
        headers,
        rows.stream().map(row -> row.stream().map(cell -> "" + cell).toList()).toList(),
        IntStream.range(0, headers.size())
            .mapToObj(
                i ->
                    isNumeric(
                        rows.stream().map(row -> row.get(i)).filter(Objects::nonNull).toList()))
            .toList());
  }

  private static boolean isNumeric(List<?> values) {
    return !values.isEmpty() && values.stream().allMatch(Number.class::isInstance);
  }

  /** The same grid with other text in its cells. */
  public Grid map(UnaryOperator<String> change) {
    return new Grid(
        headers.stream().map(change).toList(),
        rows.stream().map(row -> row.stream().map(change).toList()).toList(),
        numeric);
  }

  public String text() {
    List<StringBuilder> lines =
        Stream.generate(StringBuilder::new).limit(rows.size() + 2L).toList();
    for (int i = 0; i < headers.size(); i++) {
      int column = i;
      List<String> cells = new ArrayList<>(List.of(headers.get(column)));
      rows.forEach(row -> cells.add(row.get(column)));
      int width = cells.stream().mapToInt(Grid::width).max().orElse(0);
      cells.add(1, "-".repeat(width));
      for (int line = 0; line < cells.size(); line++) {
        String cell = cells.get(line);
        String gap = " ".repeat(width - width(cell));
        lines.get(line).append(numeric.get(column) ? gap + cell : cell + gap).append("  ");
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing() + "\n").collect(joining());
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
