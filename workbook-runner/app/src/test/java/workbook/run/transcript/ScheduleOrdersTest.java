package workbook.run.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import workbook.record.RecordedSchedules.Move;
import workbook.record.RecordedSchedules.Run;

class ScheduleOrdersTest {
  private static Run run(String cause, String... actors) {
    return new Run(
        Stream.of(actors).map(actor -> new Move(actor, "", "")).toList(), !cause.isEmpty(), cause);
  }

  @Test
  void ordersStandUnderTheirVerdicts() {
    List<Run> runs =
        List.of(
            run("", "Xia", "Xia", "Yan"),
            run("Twice.", "Xia", "Yan", "Xia"),
            run("", "Yan", "Xia"));

    assertThat(new PictureContent.Schedules(runs).text())
        .isEqualTo(
            """
            Each word is a schedule, and each letter a step: X is Xia, Y is Yan.

            The invariant holds. (2 of 3)
              XXY  YX

            Wrong: Twice. (1 of 3)
              XYX
            """);
  }

  @Test
  void equalInitialsGetOtherLettersAndALongListIsCut() {
    assertThat(
            new PictureContent.Schedules(Collections.nCopies(100, run("", "job 1", "job 2")))
                .text())
        .contains("A is job 1, B is job 2", "  AB  AB", "… and 28 more");
  }
}
