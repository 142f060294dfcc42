/**
 * Child JVMs, the threads that Iceberg works on, and the removal of what a run leaves. Internal.
 */
package workbook.process;
