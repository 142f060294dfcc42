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

void addFilesOnce(Table table, List<String> locations) {
  var known = new HashSet<>(Rows.files(table).stream().map(DataFile::location).toList());
  int before = known.size();
  AppendFiles append = table.newFastAppend();
  for (String location : locations) {
    if (known.add(location)) {
      append.appendFile(describe(table, location));
    }
  }
  if (known.size() > before) {
    append.commit();
  }
}
