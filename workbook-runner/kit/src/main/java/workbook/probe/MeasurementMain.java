package workbook.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.function.Consumer;
import workbook.record.Json;

/**
 * The process that carries out a {@link CatalogMeasurement}: one line of JSON in, and one out for
 * each result. It ends when it is done or its input closes, and not before its rival has.
 */
public final class MeasurementMain {
  private MeasurementMain() {}

  public static void main(String[] args) throws IOException {
    PrintStream results = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    System.setOut(System.err);
    try (BufferedReader runner = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      String request = runner.readLine();
      if (request != null) {
        CatalogMeasurement measurement = Json.read(request, CatalogMeasurement.class);
        RivalProcess rival = RivalProcess.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stopRival(rival)));
        new Thread(() -> measure(measurement, rival, results)).start();
        runner.transferTo(Writer.nullWriter());
      }
    } finally {
      System.exit(1);
    }
  }

  private static void measure(
      CatalogMeasurement measurement, RivalProcess rival, PrintStream results) {
    Consumer<ProbeResult> report = result -> results.println(Json.write(result));
    int code = 1;
    try {
      try {
        measurement.run(new PausingCatalogClient(measurement.target()), rival, report);
      } catch (RuntimeException | LinkageError e) {
        report.accept(ProbeResult.failed("connection", measurement.target().describe(e)));
      }
      code = 0;
    } finally {
      System.exit(code);
    }
  }

  private static void stopRival(RivalProcess rival) {
    try {
      rival.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
