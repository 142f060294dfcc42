package workbook.run.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import workbook.kit.NioFileIO;
import workbook.record.Event;
import workbook.record.Grid;
import workbook.record.Json;
import workbook.wire.Observation;

class AliasesTest {
  private static final Path SCRATCH = Path.of("mon café", "run-1").toAbsolutePath();
  private static final long NOON = Instant.parse("2026-01-05T12:00:00.120Z").toEpochMilli();
  private static final String ONE = "0a12b456-1234-4abc-8def-0123456789ab";
  private static final String OTHER = "ffffffff-0000-4abc-8def-0123456789ab";

  @Property(seed = "3", tries = 200)
  void anIdKeepsItsIdentityAndATotalIsNeverMasked(
      @ForAll @LongRange(min = 1_000_000, max = Long.MAX_VALUE - 2) long id) {
    Aliases aliases = knowing(id, id + 1);

    assertThat(aliases.apply(id + " snap-" + (id + 1) + "-1 total " + (id + 2)))
        .isEqualTo("<snapshot-1> snap-<snapshot-2>-1 total " + (id + 2));
    assertThat(aliases.apply((id + 1) + " " + id + "0")).isEqualTo("<snapshot-2> " + id + "0");
  }

  @Property(seed = "4", tries = 100)
  void aGridLooksTheSameWhateverTheLengthOfItsIds(
      @ForAll @LongRange(min = 1_000_000, max = Long.MAX_VALUE - 1) long id) {
    Grid grid =
        Grid.of(
            List.of("id", "op"), List.of(List.of(id, "append"), List.of(Long.MAX_VALUE, "delete")));
    Event printed = Event.of(Event.Kind.GRID, "", Json.write(grid));

    assertThat(knowing(id, Long.MAX_VALUE).applyToOutput(grid.text() + id, List.of(printed)))
        .isEqualTo(
            "          id  op\n------------  ------\n<snapshot-1>  append\n<snapshot-2>  delete\n<snapshot-1>");
  }

  @Test
  void anIdThatOnlyNamesAManifestListGetsAnAlias() {
    Aliases fresh = new Aliases(Path.of("scratch").toAbsolutePath());

    assertThat(fresh.apply("snap-6547484692901874002-1-a.avro, total 12345678"))
        .isEqualTo("snap-<snapshot-1>-1-a.avro, total 12345678");
  }

  @Test
  void aTimeIsNamedByItsOwnerAndOtherTimesStay() {
    assertThat(knowing(7_000_000).apply(NOON + " 2026-01-05T12:00:00.120Z 2026-01-05T12:00:00Z"))
        .isEqualTo("<time of snapshot-1> <time of snapshot-1> 2026-01-05T12:00:00Z");
  }

  @Test
  void uuidsPathsPortsAndSizes() {
    assertThat(
            knowing()
                .apply(
                    String.join(
                        " ",
                        ONE,
                        OTHER,
                        ONE,
                        NioFileIO.location(SCRATCH) + "/a",
                        "127.0.0.1:8181",
                        "total-files-size=9 total-records=9")))
        .isEqualTo(
            "<uuid-1> <uuid-2> <uuid-1> file:<scratch>/a 127.0.0.1:<port> total-files-size=<size> total-records=9");
  }

  @Test
  void aDeclaredNumberIsReplacedOnlyWhereItStandsAlone() {
    Aliases aliases = knowing(7_000_000);
    Event declared = new Event(Event.Kind.ALIAS, "", "", "12", "", "wait");
    aliases.learn(new Observation(List.of(declared), List.of(), List.of(), List.of()));

    assertThat(aliases.apply("12ms 120 " + ONE + " 2026-01-05T12:00:00.120Z"))
        .isEqualTo("<wait>ms 120 <uuid-1> <time of snapshot-1>");
  }

  @Test
  void aCopyGivesOutNumbersOfItsOwn() {
    Aliases aliases = knowing();

    assertThat(aliases.copy(SCRATCH).apply(ONE)).isEqualTo("<uuid-1>");
    assertThat(aliases.apply(OTHER)).isEqualTo("<uuid-1>");
  }

  private static Aliases knowing(long... ids) {
    List<Observation.Stamp> stamps =
        IntStream.range(0, ids.length)
            .mapToObj(i -> new Observation.Stamp(Long.toString(ids[i]), NOON + i))
            .toList();
    Aliases aliases = new Aliases(SCRATCH);
    aliases.learn(new Observation(List.of(), List.of(), List.of(), stamps));
    return aliases;
  }
}
