/** The child JVM that evaluates scripts through the JShell API. Internal. */
package workbook.worker;
