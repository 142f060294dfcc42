package workbook.check;

import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;

/**
 * The values that code is most often wrong about.
 *
 * @since 1.1
 */
public final class EdgeValues {
  private EdgeValues() {}

  /** The number before, the number itself, and the one after. */
  public static List<Long> around(long boundary) {
    return List.of(boundary - 1, boundary, boundary + 1);
  }

  /** The last microsecond before the month, its own first and last, and the first after it. */
  public static List<LocalDateTime> around(YearMonth month) {
    LocalDateTime start = month.atDay(1).atStartOfDay();
    LocalDateTime end = start.plusMonths(1);
    return List.of(start.minusNanos(1000), start, end.minusNanos(1000), end);
  }

  /** Other names, that this one starts or ends, and one that starts it. */
  public static List<String> namesLike(String name, Random random) {
    return List.of(
        name + random.nextInt(10), random.nextInt(10) + name, name.substring(0, name.length() - 1));
  }

  /** Copies of the rows. One has null in every optional column, and the others here and there. */
  public static List<Record> withNulls(List<Record> rows, Random random) {
    int allNull = random.nextInt(Math.max(1, rows.size()));
    List<Record> copies = new ArrayList<>();
    for (Record row : rows) {
      Record copy = row.copy();
      for (Types.NestedField column : row.struct().fields()) {
        if (column.isOptional() && (copies.size() == allNull || random.nextInt(4) == 0)) {
          copy.setField(column.name(), null);
        }
      }
      copies.add(copy);
    }
    return copies;
  }
}
