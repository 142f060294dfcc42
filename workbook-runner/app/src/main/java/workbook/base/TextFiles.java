package workbook.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.eclipse.jgit.util.RawParseUtils;

/**
 * Reads text as editors really save it: UTF-8, UTF-16 with a byte-order mark, or Windows-1252, with
 * any line ends.
 */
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
    String text = toText(bytes);
    if (text.indexOf('\0') >= 0 || text.startsWith("{\\rtf")) {
      // Only for the message: in UTF-16, every other byte of ASCII text is zero.
      String cause =
          text.matches("(?s)\0?[^\0]\0[^\0].*")
              ? "looks like UTF-16 without a byte-order mark"
              : "is not plain text";
      throw WorkbookException.badInput(name + " " + cause + ". Save it as UTF-8 text.");
    }
    if (text.indexOf('\r') < 0 && text.indexOf(0x1A) < 0 && !text.startsWith("\uFEFF")) {
      return text;
    }
    return text.replaceFirst("^\\uFEFF+", "")
        .replaceAll("\r\r?\n|\r", "\n")
        .replaceFirst("\\x1A\\s*\\z", "");
  }

  /** Valid UTF-8 is always read as that. Statistical detectors misread short files. */
  private static String toText(byte[] bytes) {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setByteArray(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      return RawParseUtils.decode(
          Charset.forName(requireNonNullElse(in.getBOMCharsetName(), "windows-1252")), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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
