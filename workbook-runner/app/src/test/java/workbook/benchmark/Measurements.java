package workbook.benchmark;

import java.util.ArrayList;
import java.util.List;

/** Repeated measurements. */
final class Measurements {
  private final List<Double> values = new ArrayList<>();

  void add(double value) {
    values.add(value);
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  double sum() {
    return values.stream().mapToDouble(Double::doubleValue).sum();
  }

  double mean() {
    return sum() / values.size();
  }

  double median() {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
