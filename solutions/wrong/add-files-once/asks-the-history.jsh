// diagnosis: missing-file
// Model-labelled: A file that an old snapshot added may have left the table since.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.parquet.ParquetUtil;
import workbook.kit.*;

DataFile describe(Table table, String location) {
  var file = table.io().newInputFile(location);
  return DataFiles.builder(table.spec()).
      withInputFile(file).
      withFormat(FileFormat.PARQUET).
      withMetrics(ParquetUtil.fileMetrics(file, MetricsConfig.forTable(table))).
      build();
}

void addFilesOnce(Table table, List<String> locations) throws IOException {
  Set<String> fresh = new LinkedHashSet<>(locations);
  for (Snapshot snapshot : table.snapshots()) {
    snapshot.addedDataFiles(table.io()).forEach(file -> fresh.remove(file.location()));
  }
  if (fresh.isEmpty()) {
    return;
  }
  AppendFiles append = table.newAppend();
  fresh.forEach(location -> append.appendFile(describe(table, location)));
  append.commit();
}
