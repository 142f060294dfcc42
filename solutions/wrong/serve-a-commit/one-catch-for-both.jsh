// diagnosis: lost-swap-is-no-conflict
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.requests.*;

int serveCommit(Table table, String json) {
  UpdateTableRequest request = UpdateTableRequestParser.fromJson(json);
  TableOperations ops = ((HasTableOperations) table).operations();
  try {
    TableMetadata base = ops.refresh();
    request.requirements().forEach(requirement -> requirement.validate(base));
    TableMetadata.Builder next = TableMetadata.buildFrom(base);
    request.updates().forEach(update -> update.applyTo(next));
    ops.commit(base, next.build());
    return 200;
  } catch (CommitFailedException e) {
    return 409;
  }
}
