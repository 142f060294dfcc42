/**
 * Measures what a catalog guarantees, from its properties alone. It knows nothing of lessons, and
 * works in a namespace of its own, against a rival in a second process.
 */
package workbook.probe;
