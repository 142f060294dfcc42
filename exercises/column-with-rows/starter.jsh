// = A new column and its first rows, in one swap
//
// Add an optional long column with the given name to an unpartitioned table, and append the given
// rows, one or more. They have all the table's columns, and a value for the new one too.
// `Rows.write` matches their values to columns by name.
//
// Readers must get the column and the rows in the same swap. A rival may commit just before you, up
// to twice in a row, and your change must get in all the same. Keep all that the table had and all
// that the rival committed. Nobody else takes the name, which has no dots, or changes a column that
// the rows have.
//
// If you lose more often, or the catalog is down, you may give up. Then the table must have neither
// the column nor the rows, and an exception must reach the caller. If you cannot know whether your
// commit went through, you may throw too, and the table must then have both or neither, even if
// your request arrives late.

import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void addColumnWithRows(Table table, String column, List<Record> rows) {
  throw new UnsupportedOperationException("Write your answer here");
}
