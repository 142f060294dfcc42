package workbook.races;

/**
 * What can go wrong at the swap of a table's pointer.
 *
 * @since 1.1
 */
public enum CommitFault {
  /** {@code CommitFailedException}, with nothing committed. */
  REFUSED,
  /** {@code UncheckedIOException}, with nothing committed. */
  STORAGE_ERROR,
  /** {@code CommitStateUnknownException}, with nothing committed. */
  REQUEST_LOST,
  /** {@code CommitStateUnknownException}, although the commit went through. */
  REPLY_LOST,
  /** {@code UncheckedSQLException}, as from a JDBC catalog, with nothing committed. */
  ERROR_BEFORE_SWAP,
  /** The same {@code UncheckedSQLException}, although the commit went through. */
  ERROR_AFTER_SWAP,
  /** That exception with nothing committed, and again at each later read or swap of this job. */
  STAYS_DOWN,
  /** The process dies with nothing committed. Its {@code finally} blocks reach no table or file. */
  CRASH_BEFORE_SWAP,
  /** The process dies right after the commit went through. */
  CRASH_AFTER_SWAP
}
