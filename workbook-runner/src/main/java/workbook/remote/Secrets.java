package workbook.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workbook.base.Console;
import workbook.observe.Json;

/**
 * Takes a catalog's secrets out of a text, such as a reply in which a server quotes the request.
 */
final class Secrets {
  private static final String HIDDEN = "<hidden>";
  private static final String WORDS =
      "token|credential|secret|password|passphrase|key|signature|authorization|cookie|connection-string";
  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i)header\\..*|.*(" + WORDS + "|urn:ietf).*");
  private static final Pattern SETTING_ABOUT_ONE =
      Pattern.compile("(?i)(?!header\\.).*[-.](enabled|ms|endpoint|uri|provider|type|impl)");

  /** Secrets that a server hands out are not in the file, and can be known only by their form. */
  private static final Pattern ISSUED =
      Pattern.compile(
          "((?:Bearer|Basic) )[\\w.~+/=-]{12,}"
              + "|((?i:"
              + WORDS
              + "|key[-_]id|\\bsig)(?:=|\"\\s*:\\s*\"))[^\\s\"&,;}]+"
              + "|eyJ[\\w-]+\\.[\\w.-]+");

  /** A shorter piece of a secret would match ordinary words. */
  private static final int SHORTEST_PIECE = 6;

  private final List<String> known;

  Secrets(Map<String, String> properties) {
    List<String> values = new ArrayList<>();
    properties.forEach(
        (key, value) -> {
          if (SECRET_KEY.matcher(key).matches() && !SETTING_ABOUT_ONE.matcher(key).matches()) {
            values.add(value);
            // As in "client:secret", "Bearer token" and "name=value;name=value".
            Arrays.stream(value.split("^Bearer |^Basic |[:;&=\\s]"))
                .filter(piece -> piece.length() >= SHORTEST_PIECE)
                .forEach(values::add);
            values.add(value.substring(value.indexOf(':') + 1));
          }
        });
    if (properties.containsKey("rest.auth.basic.password")) {
      values.add(
          properties.get("rest.auth.basic.username")
              + ":"
              + properties.get("rest.auth.basic.password"));
    }
    known =
        values.stream()
            .filter(value -> !value.isBlank())
            .flatMap(Secrets::spellings)
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  private static Stream<String> spellings(String value) {
    String json = Json.write(value);
    return Stream.of(
        value,
        Console.printable(value),
        json.substring(1, json.length() - 1),
        URLEncoder.encode(value, UTF_8),
        Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
  }

  String hide(String text) {
    String result = text;
    for (String secret : known) {
      result = result.replace(secret, HIDDEN);
    }
    for (String secret : known) {
      result = hideCutOff(result, secret);
    }
    return ISSUED.matcher(result).replaceAll("$1$2" + HIDDEN);
  }

  /** A long message is cut, which may happen in the middle of a secret. */
  private static String hideCutOff(String text, String secret) {
    if (text.endsWith("…")) {
      int end = text.length() - 1;
      for (int length = Math.min(secret.length(), end); length > 0; length--) {
        if (text.regionMatches(end - length, secret, 0, length)) {
          return text.substring(0, end - length) + HIDDEN + "…";
        }
      }
    }
    return text;
  }
}
