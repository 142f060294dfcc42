package workbook.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;

/**
 * The running example: a chain of coffee kiosks. Its data is the same in every run.
 *
 * @since 1.0
 */
public final class Shop {
  /** The table {@code shop.stores}. */
  public static final TableIdentifier STORES = TableIdentifier.of("shop", "stores");

  /** The table {@code shop.orders}. */
  public static final TableIdentifier ORDERS = TableIdentifier.of("shop", "orders");

  /** The columns {@code store_id}, {@code name} and {@code city}. */
  public static final Schema STORES_SCHEMA =
      new Schema(
          required(1, "store_id", Types.IntegerType.get()),
          required(2, "name", Types.StringType.get()),
          optional(3, "city", Types.StringType.get()));

  /**
   * The columns {@code order_id}, {@code store_id}, {@code ordered_at}, {@code item} and {@code
   * amount_cents}.
   */
  public static final Schema ORDERS_SCHEMA =
      new Schema(
          required(1, "order_id", Types.LongType.get()),
          required(2, "store_id", Types.IntegerType.get()),
          required(3, "ordered_at", Types.TimestampType.withoutZone()),
          optional(4, "item", Types.StringType.get()),
          required(5, "amount_cents", Types.LongType.get()));

  private static final List<String> ITEMS =
      List.of("espresso", "flat white", "filter", "mocha", "cortado");
  private static final List<Long> PRICES_CENTS = List.of(250L, 380L, 300L, 420L, 340L);

  private Shop() {}

  /** The three kiosks. */
  public static List<Record> stores() {
    return List.of(
        Rows.of(STORES_SCHEMA, 1, "Harbour", "Lisbon"),
        Rows.of(STORES_SCHEMA, 2, "Station", "Porto"),
        Rows.of(STORES_SCHEMA, 3, "Campus", "Lisbon"));
  }

  /** Four orders of a month. Those of {@code "2026-01"} have the ids 101 to 104. */
  public static List<Record> orders(String month) {
    return orders(month, 4);
  }

  /**
   * The first {@code count} orders of a month. With up to 99 a month, no two months from 2026 on
   * share an id.
   */
  public static List<Record> orders(String month, int count) {
    YearMonth when = YearMonth.parse(month);
    int number = (when.getYear() - 2026) * 12 + when.getMonthValue();
    // Random's sequence for a seed is fixed by its specification.
    Random random = new Random(number * 7919L);
    List<Record> orders = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int item = random.nextInt(ITEMS.size());
      LocalDateTime time =
          when.atDay(1 + (i * 7 + 2 + i / 4) % 28)
              .atTime(7 + random.nextInt(10), 5 * random.nextInt(12));
      long cents = PRICES_CENTS.get(item) * (1 + random.nextInt(2));
      orders.add(
          Rows.of(ORDERS_SCHEMA, number * 100L + i + 1, 1 + i % 3, time, ITEMS.get(item), cents));
    }
    return orders;
  }

  /** An order of your own, at a time such as {@code "2026-01-05T08:30"}. */
  public static Record order(long id, int store, String time, String item, long amountCents) {
    return Rows.of(ORDERS_SCHEMA, id, store, LocalDateTime.parse(time), item, amountCents);
  }

  /** Creates {@code shop.stores} and commits the three kiosks. */
  public static TableIdentifier createStores(Catalog catalog) {
    Rows.append(create(catalog, STORES, STORES_SCHEMA), "stores", stores());
    return STORES;
  }

  /** Creates {@code shop.orders}, with one commit and one file for each month that is given. */
  public static TableIdentifier createOrders(Catalog catalog, String... months) {
    Table table = create(catalog, ORDERS, ORDERS_SCHEMA);
    for (String month : months) {
      Rows.append(table, month, orders(month));
    }
    return ORDERS;
  }

  private static Table create(Catalog catalog, TableIdentifier id, Schema schema) {
    if (catalog instanceof SupportsNamespaces spaces && !spaces.namespaceExists(id.namespace())) {
      spaces.createNamespace(id.namespace());
    }
    return catalog.createTable(id, schema);
  }

  /**
   * Writes a month's orders to {@code orders-MONTH.csv} in the folder, as a checkout exports them.
   */
  public static Path exportCsv(Path folder, String month) throws IOException {
    Path file = Files.createDirectories(folder).resolve("orders-" + month + ".csv");
    CSVFormat format = CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
    try (CSVPrinter csv = format.print(file, UTF_8)) {
      csv.printRecord(ORDERS_SCHEMA.columns().stream().map(Types.NestedField::name));
      for (Record order : orders(month)) {
        csv.printRecord(Rows.values(order));
      }
    }
    return file;
  }
}
