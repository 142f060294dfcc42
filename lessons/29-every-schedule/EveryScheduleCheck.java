import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Tables.valuesOf;

import java.util.List;
import org.apache.iceberg.catalog.Catalog;
import org.junit.jupiter.api.Test;
import workbook.check.Lesson;
import workbook.check.Lesson.Commit;
import workbook.kit.Shop;

class EveryScheduleCheck {
  private static final String DOUBLED = "Expected 4 orders, found 8.";

  @Test
  void theJobPassesTheRaceAtTheSwap(Lesson lesson) {
    assertThat(lesson.commits("by-hand"))
        .containsExactly(
            new Commit("Bob", "shop.orders", true), new Commit("Alice", "shop.orders", false));
    assertThat(lesson.output("by-hand")).isEqualTo("4 orders\n");
  }

  @Test
  void itDoublesTheBatchJustWhenACommitFallsBetweenALookAndItsRefresh(Lesson lesson) {
    List<String> schedules = schedules(lesson, "ofLooking");
    assertThat(schedules).doesNotHaveDuplicates().anyMatch(text -> text.endsWith(DOUBLED));
    assertThat(schedules)
        .allSatisfy(text -> assertThat(text).endsWith(refreshesPastACommit(text) ? DOUBLED : "ok"));
  }

  @Test
  void theFirstFailureNeedsOneSwitchAndLosesNoSwap(Lesson lesson) {
    assertThat(lesson.value(String.class, "failing")).isEqualTo("1:job2");
    assertThat(lesson.output("shortest")).contains(DOUBLED).doesNotContain("lose the race");
  }

  @Test
  void theReplayHasEachOrderTwiceAndIsUndone(Lesson lesson, Catalog catalog) {
    for (String order : List.of("201", "202", "203", "204")) {
      assertThat(lesson.output("replay").lines().filter(line -> line.strip().startsWith(order)))
          .hasSize(2);
    }
    assertThat(valuesOf(catalog.loadTable(Shop.ORDERS), "order_id")).isEmpty();
  }

  @Test
  void theFixedJobMeetsTheSameGapAndIsNeverWrong(Lesson lesson) {
    assertThat(schedules(lesson, "ofValidating"))
        .anyMatch(EveryScheduleCheck::refreshesPastACommit)
        .allMatch(text -> text.endsWith("ok"));
  }

  @Test
  void theSameEndingCanLeaveNoOrdersOrFour(Lesson lesson) {
    assertThat(lesson.value(String.class, "endings.toString()"))
        .contains(
            "[[REFUSED], returns, 4]",
            "[[REQUEST_LOST], CommitStateUnknownException, 0]",
            "[[REPLY_LOST], CommitStateUnknownException, 4]",
            "[[CRASH_BEFORE_SWAP], dies, 0]",
            "[[CRASH_AFTER_SWAP], dies, 4]");
  }

  @Test
  void theTestToCopyPasses(Lesson lesson) {
    assertThat(lesson.output("your-test")).matches("\\d{2,} schedules, and none is wrong\n");
  }

  /** Whether a job looked at the empty table, and its next step saw the other's commit. */
  private static boolean refreshesPastACommit(String schedule) {
    for (String job : List.of("Alice", "Bob")) {
      List<String> own = schedule.lines().filter(line -> line.startsWith(job)).toList();
      if (own.get(0).endsWith("v0") && own.get(1).endsWith("v1")) {
        return true;
      }
    }
    return false;
  }

  /** Each schedule as a line for each step, and then its failure or {@code ok}. */
  private static List<String> schedules(Lesson lesson, String variable) {
    List<?> texts =
        lesson.value(
            List.class,
            variable
                + """
                .stream().map(schedule -> schedule.steps().stream()
                    .map(step -> step.actor() + " " + step.action() + "\\n").reduce("", String::concat)
                    + schedule.failure().map(Throwable::getMessage).orElse("ok")).toList()""");
    return texts.stream().map(String::valueOf).toList();
  }
}
