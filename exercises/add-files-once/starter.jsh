// = A load that is safe to run twice
//
// A scheduler hands you the locations of some Parquet files, which were written with the table's
// schema. It is not careful: it may send a file that it sent yesterday, or name one twice in the
// same list.
//
// Add the files to the table where they lie, so that the table lists each location exactly once,
// and keeps the files that it has. A file is new if the table does not list it now, even if it once
// did. Add all the new ones in one commit. If there is nothing new, commit nothing. Nobody else is
// writing, and no file is listed twice so far. The method `describe` is the one from the lesson.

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
  throw new UnsupportedOperationException("Write your answer here");
}
