// diagnosis: missing-file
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
  var known = Rows.files(table).stream().map(file -> Show.name(file.location())).toList();
  var fresh = locations.stream().filter(f -> !known.contains(Show.name(f))).toList();
  if (!fresh.isEmpty()) {
    AppendFiles append = table.newAppend();
    fresh.forEach(location -> append.appendFile(describe(table, location)));
    append.commit();
  }
}
