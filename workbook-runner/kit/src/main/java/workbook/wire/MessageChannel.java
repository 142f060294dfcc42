package workbook.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import workbook.record.Json;

/** Messages over a pair of streams, one a line: the record's name, a space, and its JSON. */
public final class MessageChannel<I, O> {
  private static final int MAX_LINE_BYTES = 8 << 20;

  private final Class<I> incoming;
  private final InputStream in;
  private final OutputStream out;

  public MessageChannel(Class<I> incoming, InputStream in, OutputStream out) {
    this.incoming = incoming;
    this.in = new BufferedInputStream(in);
    this.out = out;
  }

  public void send(O message) throws IOException {
    String line = message.getClass().getSimpleName() + " " + Json.write(message) + "\n";
    synchronized (out) {
      out.write(line.getBytes(UTF_8));
      out.flush();
    }
  }

  /** The next message, or nothing at the end of the stream. Anything else on it is an error. */
  public Optional<I> receive() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int b = in.read(); b != '\n'; b = in.read()) {
      if (b < 0) {
        return Optional.empty();
      }
      if (bytes.size() == MAX_LINE_BYTES) {
        throw new IOException("the message is too long");
      }
      bytes.write(b);
    }
    String[] nameAndJson = bytes.toString(UTF_8).split(" ", 2);
    for (Class<?> type : incoming.getPermittedSubclasses()) {
      if (nameAndJson.length == 2 && type.getSimpleName().equals(nameAndJson[0])) {
        return Optional.of(incoming.cast(Json.read(nameAndJson[1], type)));
      }
    }
    throw new IOException("it is not a message");
  }
}
