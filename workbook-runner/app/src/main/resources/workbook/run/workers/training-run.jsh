// Does once what most scripts do, so that the classes it loads are in the class-data archive.
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

var catalog = Scratch.catalog();
Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01"));
List<Record> rows = Shop.orders("2026-02", 3);

record Month(String name, List<Record> rows) {}

void load(Table table, Month month) {
  for (String format : List.of("parquet", "orc", "avro")) {
    Rows.append(table, month.name() + "." + format, month.rows());
  }
}

load(orders, new Month("february", rows));
Show.rows(IcebergGenerics.read(orders).where(Expressions.greaterThan("amount_cents", 1L)).build());
Rows.files(orders).stream().map(file -> file.location() + 1).sorted().forEach(System.out::println);

{
  UpdateSchema stale = catalog.loadTable(Shop.ORDERS).updateSchema().addColumn("a", Types.LongType.get());
  Transaction change = orders.newTransaction();
  change.updateSchema().addColumn("b", Types.StringType.get()).commit();
  change.updateSpec().addField("store_id").commit();
  change.newOverwrite().deleteFile(Rows.files(orders).get(0)).commit();
  change.commitTransaction();
  Show.outcome(stale::commit);
  Rows.append(orders, "march", rows);
  orders.manageSnapshots().createTag("tag", orders.currentSnapshot().snapshotId()).commit();
  orders.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
  Show.tree(orders);
  Show.snapshots(orders);
  Show.files(orders);
  Show.plan(orders.newScan());
  Show.sql("SELECT * FROM iceberg_tables");
}

try (var server = RestServer.start(); var rest = server.connect("")) {
  rest.loadTable(Shop.ORDERS).updateProperties().set("a", "b").commit();
  Show.outcome(() -> rest.loadTable(Shop.STORES));
}

try (var hadoop = new org.apache.iceberg.hadoop.HadoopCatalog(
    new org.apache.hadoop.conf.Configuration(), Scratch.warehouse() + "-hadoop")) {
  Show.outcome(() -> hadoop.createTable(Shop.ORDERS, Shop.ORDERS_SCHEMA));
}
