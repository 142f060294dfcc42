// = A retry loop that only looks right
//
// Several services call `ensureColumn` when they start, to make sure that the table has an optional
// string column of the given name. They often start at the same moment. The method has a loop and a
// `refresh()`, and yet a service that loses a race goes on without its column. It has more than one
// fault.
//
// Mend it, so that the column is there whenever the method returns. A rival may commit just before
// you, up to three times in a row, and may be adding the very same column. If the column is there,
// whoever added it and when, return without a commit. Keep all that the rival committed. If you
// lose more often, or a commit fails for another reason, you may give up, with an exception.
//
// Your handle may be out of date. The name has no dots, and no column of another kind ever has it.

import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;

void ensureColumn(Table table, String column) {
  if (table.schema().findField(column) != null) {
    return;
  }
  UpdateSchema change = table.updateSchema().addColumn(column, Types.StringType.get());
  for (int attempt = 1; attempt <= 5; attempt++) {
    try {
      change.commit();
      return;
    } catch (CommitFailedException e) {
      table.refresh();
    }
  }
}
