/**
 * What checkers are written against. A checker is a JUnit Jupiter class whose methods ask for what
 * they need as parameters: a {@link workbook.check.Lesson} or an {@link workbook.check.Answer}, and
 * Iceberg's {@code Catalog} for a connection of their own. All that is public here stays supported.
 *
 * @since 1.0
 */
package workbook.check;
