// diagnosis: unchecked
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.requests.*;

int serveCommit(Table table, String json) {
  UpdateTableRequest request = UpdateTableRequestParser.fromJson(json);
  TableOperations ops = ((HasTableOperations) table).operations();
  while (true) {
    TableMetadata base = ops.refresh();
    TableMetadata.Builder next = TableMetadata.buildFrom(base);
    request.updates().forEach(update -> update.applyTo(next));
    try {
      ops.commit(base, next.build());
      return 200;
    } catch (CommitFailedException e) {
      continue;
    }
  }
}
