// = A migration that loses the data
//
// This migration is meant to make three changes to the table of kiosks:
//
// * `city` gets the name `town`.
// * `takings_cents` becomes a `long`, where it was an `int`.
// * There is a new string column `owner`, which is null in the rows that are already there.
//
// It passed its test on an empty table. On a copy of the real one, every town and all takings came
// back as null. Mend it, so that each row keeps its values. The real table is large and busy: make
// all three changes in one commit, and rewrite no data file. Change nothing else: any column may be
// required, and then stays so. If another writer gets in first, Iceberg throws a
// `CommitFailedException`. You may let that reach the caller, but never return with the changes
// unmade.

import org.apache.iceberg.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void migrate(Table stores) {
  stores.updateSchema().
      deleteColumn("city").
      addColumn("town", Types.StringType.get()).
      deleteColumn("takings_cents").
      addColumn("takings_cents", Types.LongType.get()).
      addColumn("owner", Types.StringType.get()).
      commit();
}
