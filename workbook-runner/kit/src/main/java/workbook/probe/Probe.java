package workbook.probe;

/** Provokes one fault. */
interface Probe {
  /** The fault's name, in a few words. */
  String fault();

  /**
   * Makes one try, counting from 1, and tells whether the fault showed.
   *
   * @throws UnsupportedOperationException if the catalog does not offer the operation
   */
  boolean faultOccurs(ProbeNamespace namespace, int attempt);
}
