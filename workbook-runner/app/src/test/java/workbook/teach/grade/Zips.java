package workbook.teach.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes zips for tests, from pairs of a name and its text or bytes. */
final class Zips {
  private Zips() {}

  static byte[] of(Object... pairs) {
    return inCharset(UTF_8, pairs);
  }

  static byte[] inCharset(Charset names, Object... pairs) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes, names)) {
      for (int i = 0; i < pairs.length; i += 2) {
        zip.putNextEntry(new ZipEntry((String) pairs[i]));
        zip.write(
            pairs[i + 1] instanceof byte[] raw ? raw : ((String) pairs[i + 1]).getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
