/** A student at a prompt: a lesson step by step, and the JDK's own jshell. Internal. */
package workbook.study.terminal;
