// diagnosis: false-conflict
// Model-labelled: after a lost reply, its own commit breaks the requirements, and it answers 409.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.requests.*;

int serveCommit(Table table, String json) {
  UpdateTableRequest request = UpdateTableRequestParser.fromJson(json);
  TableOperations ops = ((HasTableOperations) table).operations();
  for (int attempt = 1; ; attempt++) {
    TableMetadata base = ops.refresh();
    try {
      request.requirements().forEach(requirement -> requirement.validate(base));
    } catch (CommitFailedException e) {
      return 409;
    }
    TableMetadata.Builder next = TableMetadata.buildFrom(base);
    request.updates().forEach(update -> update.applyTo(next));
    try {
      ops.commit(base, next.build());
      return 200;
    } catch (RuntimeException e) {
      if (attempt == 10) {
        throw e;
      }
    }
  }
}
