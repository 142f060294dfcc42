// diagnosis: unused-files
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import workbook.kit.*;

Set<String> filesInUse(Table table) {
  Set<String> files = new TreeSet<>();
  new NioFileIO().listPrefix(table.location()).forEach(f -> files.add(f.location()));
  return files;
}
