/** Compiles checkers, runs them in the runner's JVM, and gives them what they ask for. Internal. */
package workbook.run.checkers;
