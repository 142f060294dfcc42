package workbook.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ContentFileParser;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.ExpressionParser;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;
import workbook.process.CatalogWatch;
import workbook.process.SameThreadJdbcCatalog;
import workbook.record.Json;

/**
 * Java values as JSON that names their types. Catalogs and tables cross by name, and each side uses
 * its own connection. Java serialization is never used: a worker's bytes are not trusted.
 */
public final class ValueCodec {
  private record Scalar<T>(Class<T> type, Function<T, String> write, Function<String, T> read) {
    static <T> Scalar<T> of(Class<T> type, Function<String, T> read) {
      return new Scalar<>(type, Object::toString, read);
    }

    String text(Object value) {
      return write.apply(type.cast(value));
    }
  }

  private static final List<Scalar<?>> SCALARS =
      List.of(
          Scalar.of(String.class, text -> text),
          Scalar.of(Boolean.class, Boolean::valueOf),
          Scalar.of(Integer.class, Integer::valueOf),
          Scalar.of(Long.class, Long::valueOf),
          Scalar.of(Float.class, Float::valueOf),
          Scalar.of(Double.class, Double::valueOf),
          Scalar.of(BigDecimal.class, BigDecimal::new),
          Scalar.of(Instant.class, Instant::parse),
          Scalar.of(Duration.class, Duration::parse),
          Scalar.of(LocalDate.class, LocalDate::parse),
          Scalar.of(LocalDateTime.class, LocalDateTime::parse),
          Scalar.of(OffsetDateTime.class, OffsetDateTime::parse),
          Scalar.of(YearMonth.class, YearMonth::parse),
          Scalar.of(UUID.class, UUID::fromString),
          Scalar.of(Path.class, Path::of),
          Scalar.of(TableIdentifier.class, TableIdentifier::parse),
          Scalar.of(Namespace.class, ValueCodec::namespace),
          Scalar.of(LocalTime.class, LocalTime::parse),
          new Scalar<>(
              ByteBuffer.class,
              bytes -> HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes)),
              text -> ByteBuffer.wrap(HexFormat.of().parseHex(text))),
          new Scalar<>(Schema.class, SchemaParser::toJson, SchemaParser::fromJson),
          new Scalar<>(Expression.class, ExpressionParser::toJson, ExpressionParser::fromJson));

  private final Supplier<? extends Catalog> catalog;

  public ValueCodec(Supplier<? extends Catalog> catalog) {
    this.catalog = catalog;
  }

  /** A Java record becomes a map, an array a list, and a value of any other type its text. */
  public JsonNode encode(@Nullable Object value) {
    if (value == null) {
      return tagged("null", "");
    }
    for (Scalar<?> scalar : SCALARS) {
      if (scalar.type().isInstance(value)) {
        return tagged(scalar.type().getSimpleName(), scalar.text(value));
      }
    }
    if (value instanceof Catalog) {
      return tagged("Catalog", "");
    } else if (value instanceof Table table) {
      return tagged("Table", table.name().substring(table.name().indexOf('.') + 1));
    } else if (value instanceof StaleTableReference handle) {
      return tagged("Table", handle.table()).put("metadata", handle.metadataFile());
    } else if (value instanceof Record row) {
      return encodeRow(row);
    } else if (value instanceof ContentFile<?> file) {
      return encodeFile(file);
    } else if (value instanceof Optional<?> optional) {
      return tagged("Optional", encodeAll(optional.stream()));
    } else if (value instanceof Map<?, ?> map) {
      Stream<?> pairs = map.entrySet().stream().flatMap(e -> Stream.of(e.getKey(), e.getValue()));
      return tagged("Map", encodeAll(pairs));
    } else if (value instanceof Collection<?> all) {
      return tagged(value instanceof Set ? "Set" : "List", encodeAll(all.stream()));
    } else if (value.getClass().isArray()) {
      return encode(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList());
    }
    return value.getClass().isRecord() ? encode(components(value)) : encode(value.toString());
  }

  private static Namespace namespace(String text) {
    return text.isEmpty() ? Namespace.empty() : Namespace.of(text.split("\\."));
  }

  private List<JsonNode> encodeAll(Stream<?> values) {
    return values.map(this::encode).toList();
  }

  private JsonNode encodeRow(Record row) {
    return tagged("Record", encodeAll(IntStream.range(0, row.size()).mapToObj(row::get)))
        .put("schema", SchemaParser.toJson(new Schema(row.struct().fields())));
  }

  private JsonNode encodeFile(ContentFile<?> file) {
    PartitionSpec spec = file.partition().size() == 0 ? null : specOf(file);
    if (spec == null) {
      spec = PartitionSpec.builderFor(new Schema()).withSpecId(file.specId()).build();
    }
    return tagged("ContentFile", ContentFileParser.toJson(file, spec))
        .put("schema", SchemaParser.toJson(spec.schema()))
        .put("spec", PartitionSpecParser.toJson(spec));
  }

  private @Nullable PartitionSpec specOf(ContentFile<?> file) {
    Catalog tables = catalog.get();
    return ((SupportsNamespaces) tables)
        .listNamespaces().stream()
            .flatMap(namespace -> tables.listTables(namespace).stream())
            .map(tables::loadTable)
            .filter(table -> file.location().startsWith(table.location() + "/"))
            .findFirst()
            .map(table -> table.specs().get(file.specId()))
            .orElse(null);
  }

  private static Map<String, @Nullable Object> components(Object value) {
    Map<String, @Nullable Object> components = new LinkedHashMap<>();
    for (RecordComponent component : value.getClass().getRecordComponents()) {
      try {
        component.getAccessor().setAccessible(true);
        components.put(component.getName(), component.getAccessor().invoke(value));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException("Cannot read " + component.getName(), e);
      }
    }
    return components;
  }

  private static ObjectNode tagged(String type, Object value) {
    return Json.object().put("type", type).set("value", Json.tree(value));
  }

  public @Nullable Object decode(JsonNode node) {
    String type = node.path("type").asText();
    JsonNode value = node.path("value");
    return switch (type) {
      case "null" -> null;
      case "Catalog" -> catalog.get();
      case "Table" -> decodeTable(TableIdentifier.parse(value.asText()), node.path("metadata"));
      case "Record" -> decodeRow(schemaOf(node), decodeAll(value));
      case "ContentFile" -> decodeFile(node);
      case "Optional" ->
          value.isEmpty() ? Optional.empty() : Optional.ofNullable(decode(value.get(0)));
      case "Map" -> decodeMap(decodeAll(value));
      case "Set" -> new LinkedHashSet<>(decodeAll(value));
      case "List" -> decodeAll(value);
      default ->
          SCALARS.stream()
              .filter(scalar -> scalar.type().getSimpleName().equals(type))
              .findFirst()
              .orElseThrow(() -> new IllegalArgumentException("No such type of value: " + type))
              .read()
              .apply(value.asText());
    };
  }

  private Table decodeTable(TableIdentifier id, JsonNode metadata) {
    return metadata.isTextual() && catalog.get() instanceof SameThreadJdbcCatalog own
        ? CatalogWatch.handleAt(own, id, metadata.asText())
        : catalog.get().loadTable(id);
  }

  private List<@Nullable Object> decodeAll(JsonNode array) {
    List<@Nullable Object> values = new ArrayList<>();
    array.forEach(element -> values.add(decode(element)));
    return values;
  }

  private static Schema schemaOf(JsonNode node) {
    return SchemaParser.fromJson(node.path("schema").asText());
  }

  private static Record decodeRow(Schema schema, List<@Nullable Object> values) {
    Record row = GenericRecord.create(schema);
    for (int i = 0; i < values.size(); i++) {
      row.set(i, values.get(i));
    }
    return row;
  }

  private static ContentFile<?> decodeFile(JsonNode node) {
    PartitionSpec spec = PartitionSpecParser.fromJson(schemaOf(node), node.path("spec").asText());
    try {
      JsonNode file = Json.read(node.path("value").asText(), JsonNode.class);
      return ContentFileParser.fromJson(file, Map.of(spec.specId(), spec));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<@Nullable Object, @Nullable Object> decodeMap(List<@Nullable Object> pairs) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < pairs.size(); i += 2) {
      map.put(pairs.get(i), pairs.get(i + 1));
    }
    return map;
  }
}
