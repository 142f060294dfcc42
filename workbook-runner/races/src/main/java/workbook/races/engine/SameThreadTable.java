package workbook.races.engine;

import java.util.concurrent.ExecutorService;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DeleteFiles;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.RewriteManifests;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.SerializableTable;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;

/**
 * A table whose operations read and write manifests on the caller's thread. Iceberg polls its
 * worker pool every 10 ms, several times a commit, which on a small table is most of the time. The
 * operations of a transaction are made inside Iceberg, and still use the pool.
 */
public final class SameThreadTable extends BaseTable {
  private static final long serialVersionUID = 1L;
  private static final ExecutorService SAME_THREAD = MoreExecutors.newDirectExecutorService();

  private SameThreadTable(BaseTable table) {
    super(table.operations(), table.name(), table.reporter(), table.labels());
  }

  /** A metadata table has no operations that write, and is returned as it is. */
  public static Table of(Table table) {
    return table instanceof BaseTable base ? new SameThreadTable(base) : table;
  }

  private static <T extends SnapshotUpdate<T>> T onThisThread(T update) {
    return update.scanManifestsWith(SAME_THREAD).writeManifestsWith(SAME_THREAD, 1);
  }

  @Override
  public AppendFiles newAppend() {
    return onThisThread(super.newAppend());
  }

  @Override
  public AppendFiles newFastAppend() {
    return onThisThread(super.newFastAppend());
  }

  @Override
  public RewriteFiles newRewrite() {
    return onThisThread(super.newRewrite());
  }

  @Override
  public RewriteManifests rewriteManifests() {
    return onThisThread(super.rewriteManifests());
  }

  @Override
  public OverwriteFiles newOverwrite() {
    return onThisThread(super.newOverwrite());
  }

  @Override
  public RowDelta newRowDelta() {
    return onThisThread(super.newRowDelta());
  }

  @Override
  public ReplacePartitions newReplacePartitions() {
    return onThisThread(super.newReplacePartitions());
  }

  @Override
  public DeleteFiles newDelete() {
    return onThisThread(super.newDelete());
  }

  @Override
  public ExpireSnapshots expireSnapshots() {
    return super.expireSnapshots().planWith(SAME_THREAD);
  }

  /** As in the base class, whose method a class of another package does not inherit. */
  private Object writeReplace() {
    return SerializableTable.copyOf(this);
  }
}
