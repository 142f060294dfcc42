package workbook.study.terminal;

/**
 * Writes commands that the student can paste.
 *
 * @param flags what a command needs to reach the same course and folder
 */
public record SuggestedCommands(String flags) {
  public String of(String words) {
    return "./workbook " + words + flags;
  }
}
