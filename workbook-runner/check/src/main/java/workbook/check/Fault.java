package workbook.check;

/**
 * A way in which a commit can fail.
 *
 * @since 1.0
 */
public enum Fault {
  /** {@code CommitFailedException}, with nothing committed. */
  CONFLICT,
  /** {@code UncheckedIOException}, with nothing committed. */
  OUTAGE,
  /** {@code CommitStateUnknownException}, with nothing committed. */
  REQUEST_LOST,
  /** {@code CommitStateUnknownException}, although the commit went through. */
  REPLY_LOST
}
