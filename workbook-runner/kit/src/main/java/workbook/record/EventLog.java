package workbook.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The events of a run, in a file, so that every thread and process of it can add to them. */
public record EventLog(Path file) {
  public static EventLog in(Path scratch) {
    return new EventLog(scratch.resolve(".journal"));
  }

  public void add(Event event) {
    // One appending write a line keeps lines whole. A stream, since an interrupt closes a channel.
    try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
      out.write((Json.write(event) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The events after the first {@code skip}. */
  public List<Event> read(int skip) throws IOException {
    if (!Files.exists(file)) {
      return List.of();
    }
    String text = new String(Files.readAllBytes(file), UTF_8);
    List<Event> events = new ArrayList<>();
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().skip(skip).toList()) {
      events.add(Json.read(line, Event.class));
    }
    return events;
  }
}
