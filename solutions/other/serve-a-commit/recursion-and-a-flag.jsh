import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.requests.*;

int serveCommit(Table table, String json) {
  var request = UpdateTableRequestParser.fromJson(json);
  table.refresh();
  var ops = ((BaseTable) table).operations();
  var current = ops.current();
  boolean checked = false;
  try {
    for (var requirement : request.requirements()) requirement.validate(current);
    checked = true;
    var builder = TableMetadata.buildFrom(current);
    for (var update : request.updates()) update.applyTo(builder);
    ops.commit(current, builder.build());
  } catch (CommitFailedException e) {
    return checked ? serveCommit(table, json) : 409;
  }
  return 200;
}
