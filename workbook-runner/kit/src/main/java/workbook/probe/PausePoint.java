package workbook.probe;

/** A point of a commit at which the client can be made to stand still. */
enum PausePoint {
  /** Every check that the client makes is behind it, and the swap comes next. */
  LAST_MOMENT,
  /** Any other point between the start of the commit and its end. */
  ON_THE_WAY
}
