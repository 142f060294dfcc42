package workbook.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;

/** How a command ended. Each assertion shows both streams when it fails. */
public record CommandResult(int code, String out, String err) {
  /** Runs a process to its end, with nothing on its standard input. */
  public static CommandResult of(ProcessBuilder builder) {
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      CompletableFuture<String> err =
          CompletableFuture.supplyAsync(() -> text(process.getErrorStream()));
      String out = text(process.getInputStream());
      return new CommandResult(process.onExit().join().exitValue(), out, err.join());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(InputStream stream) {
    try {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Also asserts that the user saw no stack trace. */
  public CommandResult exits(int expected) {
    assertThat(code).as("exit code of %s", this).isEqualTo(expected);
    assertThat(out + err).doesNotContain("\tat ");
    return this;
  }

  public CommandResult prints(String... parts) {
    assertThat(out).as("standard output, with %s on standard error", err).contains(parts);
    return this;
  }

  public CommandResult warns(String... parts) {
    assertThat(err).as("standard error, with %s on standard output", out).contains(parts);
    return this;
  }

  public CommandResult neverSays(String... parts) {
    assertThat(out + err).doesNotContain(parts);
    return this;
  }
}
