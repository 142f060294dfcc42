package workbook.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workbook.record.Json;

/**
 * Takes a catalog's secrets out of a text, such as a reply in which a server quotes the request.
 */
public final class SecretHider {
  private static final String HIDDEN = "<hidden>";
  private static final String WORDS =
      "token|credential|secret|password|passphrase|pwd|key|signature|authorization|cookie|connection-string";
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

  /** A password inside an address: after a user's name, or as one of its parameters. */
  private static final Pattern IN_ADDRESS =
      Pattern.compile(
          "(?i)(?://[^/:@]*:|^jdbc:oracle:\\w+:[^/@]+/)([^?;]+)@|[?&;:][\\w.-]*(?:"
              + WORDS
              + ")=(\\{[^}]*}|[^&;]+)");

  /** A shorter piece of a secret would match ordinary words. */
  private static final int SHORTEST_PIECE = 6;

  private final List<String> known;

  public SecretHider(Map<String, String> properties) {
    this(properties, UnaryOperator.identity());
  }

  /** For texts that have been escaped for printing, which gives a secret one more spelling. */
  public SecretHider(Map<String, String> properties, UnaryOperator<String> escaping) {
    List<String> values = new ArrayList<>();
    properties.forEach(
        (key, value) -> {
          IN_ADDRESS
              .matcher(value)
              .results()
              .map(found -> found.group(found.group(1) == null ? 2 : 1))
              .forEach(secret -> values.addAll(List.of(secret, decoded(secret))));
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
            .flatMap(value -> spellings(value, escaping))
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  private static String decoded(String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException e) {
      return value;
    }
  }

  private static Stream<String> spellings(String value, UnaryOperator<String> escaping) {
    String json = Json.write(value);
    return Stream.of(
        value,
        escaping.apply(value),
        json.substring(1, json.length() - 1),
        URLEncoder.encode(value, UTF_8),
        Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
  }

  public String hide(String text) {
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
