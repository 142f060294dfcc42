// diagnosis: not-applied
// Model-labelled: after a database failure it takes a moved pointer for its own swap; if the swap did not go in and another request moved the pointer, it returns 200 without the updates.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.requests.*;

int serveCommit(Table table, String json) {
  UpdateTableRequest request = UpdateTableRequestParser.fromJson(json);
  TableOperations ops = ((HasTableOperations) table).operations();
  for (int i = 0; i < 10; i++) {
    TableMetadata base = ops.refresh();
    try {
      request.requirements().forEach(r -> r.validate(base));
    } catch (CommitFailedException e) {
      return 409;
    }
    TableMetadata.Builder next = TableMetadata.buildFrom(base);
    request.updates().forEach(u -> u.applyTo(next));
    TableMetadata updated = next.build();
    try {
      ops.commit(base, updated);
      return 200;
    } catch (CommitFailedException lost) {
      continue;
    } catch (RuntimeException unknown) {
      return ops.refresh().metadataFileLocation().equals(base.metadataFileLocation()) ? 500 : 200;
    }
  }
  return 500;
}
