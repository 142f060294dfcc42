// = ${title}
//
// Say all that the checker demands. Here: return how many rows the table has, and leave the table
// as it is.

import org.apache.iceberg.*;
import workbook.kit.*;

long countRows(Table table) {
  throw new UnsupportedOperationException("Write your answer here");
}
