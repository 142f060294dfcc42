import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import workbook.kit.*;

boolean rejected(Table table, DataFile file) {
  try {
    table.newFastAppend().appendFile(file).commit();
    return false;
  } catch (CommitFailedException e) {
    return true;
  }
}

List<String> lostCommits(Table table, List<DataFile> files) throws Exception {
  Set<String> excused = new HashSet<>();
  for (DataFile file : files) {
    if (rejected(table, file)) excused.add(file.location());
  }
  table.refresh();
  try (var tasks = table.newScan().planFiles()) {
    tasks.forEach(task -> excused.add(task.file().location()));
  }
  return files.stream().map(DataFile::location).filter(l -> !excused.contains(l)).toList();
}
