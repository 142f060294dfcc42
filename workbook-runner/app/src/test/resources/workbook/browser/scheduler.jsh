// :part: Core

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;
import workbook.races.*;

var catalog = Scratch.catalog("");
Shop.createOrders(catalog);

Explorer.Job adding(String column, int attempts) {
  return given -> {
    for (int attempt = 1; attempt <= attempts; attempt++) {
      try {
        given.loadTable(Shop.ORDERS).updateSchema().addColumn(column, Types.LongType.get()).commit();
        return;
      } catch (CommitFailedException e) {
        // Tries again, or gives up in silence.
      }
    }
  };
}

List<Schedule> explore(int attempts) {
  return Explorer.on(catalog).job("Alice", adding("a", attempts)).job("<i>Bob", adding("b", attempts)).
      keepEquivalentOrders().bound(new Bound(99, 0)).
      tryAll((given, schedule) -> {
        if (given.loadTable(Shop.ORDERS).schema().columns().size() != 7) {
          throw new AssertionError("A <u>column</u> is missing.");
        }
      });
}

Scratch.schedules("once", explore(1));
Scratch.schedules("twice", explore(2));

// [#once]
// == One attempt
//
// picture::schedules[name=once]

// [#twice]
// == Two attempts
//
// picture::schedules[name=twice,title="With a retry"]
