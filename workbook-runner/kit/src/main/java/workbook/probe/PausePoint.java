package workbook.probe;

/** A point of a commit at which the client can be paused. */
enum PausePoint {
  /** Every check that the client makes is behind it, and the swap comes next. */
  BEFORE_SWAP,
  /** Any other point between the start of the commit and its end. */
  ELSEWHERE
}
