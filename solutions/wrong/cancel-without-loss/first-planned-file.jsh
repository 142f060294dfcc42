// diagnosis: not-cancelled
// Model-labelled: It rewrites the first file whose bounds span the id, which need not hold the order.
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.parquet.Parquet;
import workbook.kit.Rows;

DataFile fileOfOrder(Table table, long orderId) {
  try (var tasks = table.newScan().filter(Expressions.equal("order_id", orderId)).planFiles()) {
    List<DataFile> files = new ArrayList<>();
    for (FileScanTask task : tasks) {
      files.add(task.file());
    }
    return files.get(0);
  } catch (IOException e) {
    throw new UncheckedIOException(e);
  }
}

List<Record> rowsOfFile(Table table, DataFile file) {
  Schema schema = table.schema();
  CloseableIterable<Record> rows = Parquet.read(table.io().newInputFile(file.location())).
      project(schema).
      createReaderFunc(fileSchema -> GenericParquetReaders.buildReader(schema, fileSchema)).
      build();
  return Rows.read(rows);
}

void cancelOrder(Table table, long orderId) {
  for (int attempt = 1; ; attempt++) {
    long base = table.currentSnapshot().snapshotId();
    DataFile old = fileOfOrder(table, orderId);
    List<Record> keep = new ArrayList<>();
    for (Record row : rowsOfFile(table, old)) {
      if (((Long) row.getField("order_id")).longValue() != orderId) {
        keep.add(row);
      }
    }
    try {
      table.newOverwrite().
          deleteFile(old).
          addFile(Rows.write(table, "mended", keep)).
          validateFromSnapshot(base).
          validateNoConflictingDeletes().
          commit();
      return;
    } catch (ValidationException | CommitFailedException e) {
      if (attempt == 6) {
        throw e;
      }
      table.refresh();
    }
  }
}
