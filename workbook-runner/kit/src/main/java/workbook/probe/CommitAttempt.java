package workbook.probe;

/**
 * One attempt to move a pointer, by the names of the metadata files. A rejected one has no {@code
 * to}.
 */
public record CommitAttempt(String from, String to, String changes) {
  public boolean accepted() {
    return !to.isEmpty();
  }
}
