package workbook.races;

/**
 * One line of a schedule. The wording of its texts is for people, and may change.
 *
 * @param actor the job's name, or {@code rival}
 * @param action what it did, and which version of the table it saw or made
 * @param place the file and line of the job's own code, or empty
 * @since 1.1
 */
public record Step(String actor, String action, String place) {}
