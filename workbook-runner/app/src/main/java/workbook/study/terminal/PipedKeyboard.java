package workbook.study.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import workbook.base.Console;

/** Input that is no terminal. Each line is echoed, so that the output reads as a session would. */
final class PipedKeyboard implements Keyboard {
  private final PrintStream out;
  private final BlockingQueue<Optional<String>> lines = new ArrayBlockingQueue<>(1);
  private final Thread reader;
  private boolean ended;

  PipedKeyboard(Console console) {
    this.out = console.out();
    this.reader = new Thread(() -> readLines(console.in()), "keys");
    reader.setDaemon(true);
    reader.start();
  }

  private void readLines(InputStream in) {
    java.util.Scanner scanner = new java.util.Scanner(in, UTF_8);
    try {
      while (scanner.hasNextLine()) {
        lines.put(Optional.of(scanner.nextLine()));
      }
      lines.put(Optional.empty());
    } catch (InterruptedException e) {
      // Closed: nobody wants the rest.
    }
  }

  @Override
  public Optional<String> read(String keys, Language language) {
    out.println(keys);
    return Keyboard.joined(this::line, language);
  }

  private Optional<String> line(String prompt) {
    out.print(prompt);
    try {
      Optional<String> line = ended ? Optional.empty() : lines.take();
      ended = line.isEmpty();
      out.println(Console.printable(line.orElse("")));
      return line;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  @Override
  public Optional<String> poll(long millis) throws InterruptedException {
    if (ended) {
      return Optional.of("q");
    }
    return Optional.ofNullable(lines.poll(millis, TimeUnit.MILLISECONDS))
        .map(
            next -> {
              ended = next.isEmpty();
              return next.orElse("q");
            });
  }

  @Override
  public void onCtrlC(Runnable action) {
    // With piped input, Ctrl-C ends the process.
  }

  @Override
  public boolean interactive() {
    return false;
  }

  @Override
  public int columns() {
    return 80;
  }

  @Override
  public int rows() {
    return Integer.MAX_VALUE;
  }

  @Override
  public void close() {
    reader.interrupt();
  }
}
