package workbook.remote;

/** What the user's catalog is visited for. */
enum Purpose {
  LESSON,
  PROBE
}
