// = The largest order, without reading one
//
// Return the largest `amount_cents` among one kiosk's orders, or 0 if it has none. Open no data file,
// as they are all in an archive where reading fails, and leave the table as it is.
//
// The table has always been partitioned by `store_id`, and no row was ever deleted. Amounts are
// positive and of type `long`, and a file's upper bound is an amount that occurs in it. The columns
// are not always in the same order, and may have been moved.
//
// For a while, somebody turned off the bounds of `amount_cents`, and some files were added with no
// metrics at all. If one of this kiosk's files has no bounds for the amount, the answer cannot be
// known. Throw an `IllegalStateException` then, and only then.

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.iceberg.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.*;

long largestOrder(Table table, int storeId) throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
