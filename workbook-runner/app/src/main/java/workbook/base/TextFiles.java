package workbook.base;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads text as editors really save it: UTF-8, UTF-16 or Windows-1252, with any line ends. */
public final class TextFiles {
  private TextFiles() {}

  public static String read(Path file) {
    return read(file, Integer.MAX_VALUE - 1);
  }

  /** The text with {@code \n} line ends and no byte-order mark. */
  public static String read(Path file, int maxBytes) {
    try (InputStream in = Files.newInputStream(file)) {
      return decode(file.toString(), in.readNBytes(maxBytes + 1), maxBytes);
    } catch (IOException e) {
      throw WorkbookException.io("read", file, e);
    }
  }

  public static String decode(String name, byte[] bytes, int maxBytes) {
    if (bytes.length > maxBytes) {
      throw WorkbookException.badInput(
          name + " is larger than " + maxBytes + " bytes. Shorten it, or raise --max-script.");
    }
    String text = new String(bytes, charsetOf(bytes));
    if (text.indexOf('\0') >= 0 || text.startsWith("{\\rtf")) {
      throw WorkbookException.badInput(name + " is not plain text. Save it as UTF-8 text.");
    }
    if (text.indexOf('\r') < 0 && text.indexOf(0x1A) < 0 && !text.startsWith("\uFEFF")) {
      return text;
    }
    return text.replaceFirst("^\\uFEFF+", "")
        .replaceAll("\r\r?\n|\r", "\n")
        .replaceFirst("\\x1A\\s*\\z", "");
  }

  private static Charset charsetOf(byte[] bytes) {
    if (bytes.length >= 2) {
      int start = ((bytes[0] & 0xff) << 8) | (bytes[1] & 0xff);
      if (start == 0xfeff || start == 0xfffe) {
        return UTF_16;
      } else if ((bytes[0] == 0) != (bytes[1] == 0)) {
        // No mark, but the first character is ASCII in two bytes.
        return bytes[0] == 0 ? UTF_16BE : UTF_16LE;
      }
    }
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
      return UTF_8;
    } catch (CharacterCodingException e) {
      return Charset.forName("windows-1252");
    }
  }

  /** A text that ships inside the runner, beside the class. */
  public static String resource(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
