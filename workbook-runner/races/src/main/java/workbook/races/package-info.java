/**
 * Runs code that uses an Iceberg catalog again and again, in other orders of events and with
 * faults, and reports the simplest schedule that breaks an invariant. Start at {@link
 * workbook.races.Explorer}. All that is public here stays supported.
 *
 * @since 1.1
 */
package workbook.races;
