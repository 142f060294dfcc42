import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;

void ensureColumn(Table table, String column) {
  tryToAdd(table, column, 4);
}

void tryToAdd(Table table, String column, int attemptsLeft) {
  table.refresh();
  if (table.schema().columns().stream().anyMatch(c -> c.name().equals(column))) {
    return;
  }
  if (attemptsLeft == 0) {
    throw new IllegalStateException("Could not add " + column);
  }
  try {
    table.updateSchema().addColumn(column, Types.StringType.get()).commit();
  } catch (CommitFailedException e) {
    tryToAdd(table, column, attemptsLeft - 1);
  }
}
