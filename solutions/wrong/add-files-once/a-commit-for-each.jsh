// diagnosis: several-commits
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
  for (String location : locations) {
    if (Rows.files(table).stream().noneMatch(file -> file.location().equals(location))) {
      table.newAppend().appendFile(describe(table, location)).commit();
    }
  }
}
