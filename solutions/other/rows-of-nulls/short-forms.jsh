import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.*;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void addSupplier(Table suppliers, String name, String country) {
  Record row = GenericRecord.create(suppliers.schema());
  row.setField("country", country);
  row.setField("name", name);
  Rows.append(suppliers, "supplier", List.of(row));
}
