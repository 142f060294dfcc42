// diagnosis: same-change
// Model-labelled: A broken requirement means 409, even when a rival made the very same change.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.requests.*;

TableMetadata withUpdates(TableMetadata base, UpdateTableRequest request) {
  TableMetadata.Builder next = TableMetadata.buildFrom(base);
  request.updates().forEach(update -> update.applyTo(next));
  return next.build();
}

boolean isResend(TableMetadata base, UpdateTableRequest request) {
  try {
    return !request.updates().isEmpty() && withUpdates(base, request).changes().isEmpty();
  } catch (RuntimeException doesNotApply) {
    return false;
  }
}

int serveCommit(Table table, String json) {
  UpdateTableRequest request = UpdateTableRequestParser.fromJson(json);
  TableOperations ops = ((HasTableOperations) table).operations();
  for (int attempt = 1; attempt <= 10; attempt++) {
    TableMetadata base = ops.refresh();
    try {
      request.requirements().forEach(requirement -> requirement.validate(base));
    } catch (CommitFailedException broken) {
      return isResend(base, request) ? 200 : 409;
    }
    try {
      ops.commit(base, withUpdates(base, request));
      return 200;
    } catch (CommitFailedException lost) {
      // Check again, on the winner's metadata.
    }
  }
  return 500;
}
