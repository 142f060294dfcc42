/**
 * What lessons, answers and checkers import: sample data, a disposable catalog, printing, and hooks
 * that force the order of events. All that is public here stays supported.
 *
 * @since 1.0
 */
package workbook.kit;
