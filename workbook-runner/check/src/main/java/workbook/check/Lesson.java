package workbook.check;

import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * A lesson that has run to its end, and whose JShell is still alive.
 *
 * <p>Only the runner implements this interface, so it may gain methods.
 *
 * @since 1.0
 */
public interface Lesson {
  /**
   * A commit that went through {@code Scratch.catalog(actor)} or a named REST client.
   *
   * @param actor the name of the connection or client that tried it
   * @param table the table's name, with its namespace
   * @param accepted whether the catalog took it
   * @since 1.0
   */
  record Commit(String actor, String table, boolean accepted) {}

  /** What a step printed, with aliases such as {@code <snapshot-2>}. */
  String output(String step);

  /** For each {@code Show.outcome} of a step, {@code succeeded} or the exception's simple name. */
  List<String> outcomes(String step);

  /** The commits that were tried in a step, in order. */
  List<Commit> commits(String step);

  /** A table as it stood after a step, read-only. */
  Table tableAfter(String step, TableIdentifier id);

  /** The value that a variable or an expression has at the end of the script. */
  @Nullable Object value(String expression);

  /** Like {@link #value(String)}, for a value of a known type. */
  <T> T value(Class<T> type, String expression);

  /** Calls one of the script's methods. */
  @Nullable Object call(String method, @Nullable Object... arguments);

  /** The scratch folder, with the catalog's database and the warehouse. */
  Path folder();
}
