package workbook.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/** A SHA-256 over several inputs, which cannot run into each other. */
public final class Hash {
  private final MessageDigest digest = DigestUtils.getSha256Digest();

  private Hash() {}

  public static String of(String... texts) {
    Hash hash = new Hash();
    Arrays.stream(texts).forEach(text -> hash.update(text.getBytes(UTF_8)));
    return hash.hex();
  }

  public static String ofFile(Path file) {
    try {
      Hash hash = new Hash();
      hash.update(Files.readAllBytes(file));
      return hash.hex();
    } catch (IOException e) {
      throw WorkbookException.io("read", file, e);
    }
  }

  private void update(byte[] bytes) {
    digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
    digest.update(bytes);
  }

  private String hex() {
    return HexFormat.of().formatHex(digest.digest(), 0, 16);
  }
}
