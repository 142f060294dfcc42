package workbook.races.engine;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;

/**
 * A departure from the plain order, in which each job runs to its end in turn. A list of them
 * describes a schedule.
 *
 * @param position how many moves come before it
 * @param index which job or rival moves there, from 0
 */
record Choice(int position, boolean rival, int index, @Nullable CommitFault fault) {
  private static final String PLAIN = "plain";
  private static final Pattern TEXT =
      Pattern.compile(
          "(\\d{1,9}):(job|rival)([1-9]\\d{0,8})(?:\\+("
              + Stream.of(CommitFault.values()).map(Enum::name).collect(joining("|"))
              + "))?");

  /** Such as {@code 2:rival1,4:job1+REPLY_LOST}. */
  static String idOf(List<Choice> choices) {
    return choices.isEmpty() ? PLAIN : choices.stream().map(Choice::text).collect(joining(","));
  }

  static List<Choice> parse(String id, Scenario scenario) {
    List<Choice> choices = new ArrayList<>();
    for (String part : id.equals(PLAIN) ? new String[0] : id.split(",", -1)) {
      Matcher found = TEXT.matcher(part.strip());
      if (!found.matches()) {
        throw new IllegalArgumentException(
            "'" + id + "' is no schedule's id. Copy one from a failure, or from Schedule.id().");
      }
      boolean rival = found.group(2).equals("rival");
      int number = Integer.parseInt(found.group(3));
      if (number > (rival ? scenario.rivals() : scenario.jobs()).size()) {
        throw new IllegalArgumentException(
            "There is no "
                + found.group(2)
                + " "
                + number
                + ". Replay with the same jobs and rivals.");
      }
      CommitFault fault = found.group(4) == null ? null : CommitFault.valueOf(found.group(4));
      choices.add(new Choice(Integer.parseInt(found.group(1)), rival, number - 1, fault));
    }
    return choices;
  }

  private String text() {
    return position
        + (rival ? ":rival" : ":job")
        + (index + 1)
        + (fault == null ? "" : "+" + fault);
  }
}
