package workbook.observe;

/** A place in a named matrix of races, and how the race there ended. */
public record MatrixCell(String matrix, String row, String column, String result) {}
