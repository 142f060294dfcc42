// diagnosis: listed-twice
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
  AppendFiles append = table.newAppend();
  locations.forEach(location -> append.appendFile(describe(table, location)));
  append.commit();
}
