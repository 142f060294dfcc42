package workbook.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.io.DataWriter;
import workbook.record.Json;

/** The inside of a {@link WriterProcess}. Each byte of input lets the job run to one more pause. */
final class WriterMain {
  private static final Semaphore GO_ON = new Semaphore(0);
  private static final PrintStream REPORTS =
      new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

  private WriterMain() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    System.setOut(System.err);
    System.setProperty(WriterMain.class.getName(), "running");
    Thread listener = new Thread(WriterMain::listen, "workbook-listener");
    listener.setDaemon(true);
    listener.start();
    warmUp();
    GO_ON.acquireUninterruptibly();
    try {
      Class.forName("Job").getMethod("main", String[].class).invoke(null, (Object) args);
    } catch (InvocationTargetException e) {
      System.err.println(e.getCause());
      System.exit(1);
    }
    System.exit(0);
  }

  /** Loading classes is most of a job's time, and writers can do that side by side. */
  private static void warmUp() throws IOException {
    Scratch.catalog().close();
    try (InMemoryCatalog catalog = new InMemoryCatalog()) {
      catalog.initialize("warm-up", Map.of());
      Table table = catalog.loadTable(Shop.createOrders(catalog));
      DataWriter<Record> writer =
          new GenericFileWriterFactory.Builder(table)
              .build()
              .newDataWriter(
                  EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile("warm-up")),
                  table.spec(),
                  null);
      try (writer) {
        writer.write(Shop.orders("2026-01"));
      }
      table.newAppend().appendFile(writer.toDataFile()).commit();
    }
  }

  /** The input ends when the parent does, however it went, and whatever the job is doing. */
  private static void listen() {
    try {
      while (System.in.read() >= 0) {
        GO_ON.release();
      }
    } catch (IOException e) {
      // A broken pipe means the same as a closed one.
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  static void pause(String where) {
    if (System.getProperty(WriterMain.class.getName()) == null) {
      throw new IllegalStateException("Only the code given to WriterProcess.start can pause.");
    }
    REPORTS.println(Json.write(where));
    GO_ON.acquireUninterruptibly();
  }
}
