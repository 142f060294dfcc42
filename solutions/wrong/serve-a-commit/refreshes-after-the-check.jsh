// diagnosis: checked-once
// Model-labelled: it swaps from a newer version than the one that it checked.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.requests.*;

int serveCommit(Table table, String json) {
  UpdateTableRequest request = UpdateTableRequestParser.fromJson(json);
  TableOperations ops = ((HasTableOperations) table).operations();
  for (int attempt = 1; ; attempt++) {
    TableMetadata checked = ops.refresh();
    try {
      request.requirements().forEach(requirement -> requirement.validate(checked));
    } catch (CommitFailedException e) {
      return 409;
    }
    TableMetadata base = ops.refresh();
    TableMetadata.Builder next = TableMetadata.buildFrom(base);
    request.updates().forEach(update -> update.applyTo(next));
    try {
      ops.commit(base, next.build());
      return 200;
    } catch (CommitFailedException e) {
      if (attempt == 10) {
        throw e;
      }
    }
  }
}
