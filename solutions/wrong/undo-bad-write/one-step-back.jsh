// diagnosis: not-restored
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

void undoBadWrite(Table orders) {
  orders.manageSnapshots().rollbackTo(orders.currentSnapshot().parentId()).commit();
}
