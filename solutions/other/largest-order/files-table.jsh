import java.io.IOException;
import org.apache.iceberg.*;

Object get(Table view, StructLike row, String column) {
  return view.schema().accessorForField(view.schema().findField(column).fieldId()).get(row);
}

long largestOrder(Table table, int storeId) throws IOException {
  Table files = MetadataTableUtils.createMetadataTableInstance(table, MetadataTableType.FILES);
  long largest = 0;
  try (var tasks = files.newScan().planFiles()) {
    for (FileScanTask task : tasks) {
      try (var rows = task.asDataTask().rows()) {
        for (StructLike row : rows) {
          if (get(files, row, "partition.store_id").equals(storeId)) {
            if (!(get(files, row, "readable_metrics.amount_cents.upper_bound") instanceof Long top)) {
              throw new IllegalStateException("A file has no bounds");
            }
            largest = Math.max(largest, top);
          }
        }
      }
    }
  }
  return largest;
}
