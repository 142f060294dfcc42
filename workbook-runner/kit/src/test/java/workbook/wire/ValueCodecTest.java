package workbook.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Namespace;
import org.junit.jupiter.api.Test;
import workbook.kit.Shop;
import workbook.record.Json;

class ValueCodecTest {
  private final ValueCodec values =
      new ValueCodec(
          () -> {
            throw new AssertionError("These values need no catalog");
          });

  record Cup(String item, int cents) {}

  @Property(seed = "7", tries = 100)
  void collectionsKeepTheirTypes(
      @ForAll Map<String, Long> map,
      @ForAll Set<Integer> set,
      @ForAll double number,
      @ForAll BigDecimal decimal)
      throws IOException {
    List<Object> value = List.of(map, set, Optional.of(number), decimal);

    assertThat(crossed(value)).isEqualTo(value);
  }

  @Test
  void icebergsValuesCross() throws IOException {
    List<Object> value =
        Arrays.asList(
            null,
            Optional.empty(),
            Double.NaN,
            Shop.ORDERS,
            Namespace.of("a", "b"),
            Namespace.empty(),
            LocalTime.NOON,
            ByteBuffer.wrap(new byte[] {0, -1}),
            Shop.orders("2026-01"));

    assertThat(crossed(value)).isEqualTo(value);
    assertThat(((Schema) crossed(Shop.ORDERS_SCHEMA)).sameSchema(Shop.ORDERS_SCHEMA)).isTrue();
  }

  @Test
  void otherTypesBecomeMapsListsOrText() throws IOException {
    assertThat(crossed(List.of(new Cup("mocha", 420), new long[] {1, 2}, FileFormat.ORC)))
        .isEqualTo(List.of(Map.of("item", "mocha", "cents", 420), List.of(1L, 2L), "ORC"));
  }

  @Test
  void aTypeThatIsNotOnTheListIsRefused() {
    assertThatThrownBy(() -> values.decode(Json.object().put("type", "Kettle")))
        .hasMessage("No such type of value: Kettle");
  }

  private Object crossed(Object value) throws IOException {
    return values.decode(Json.read(Json.write(values.encode(value)), JsonNode.class));
  }
}
