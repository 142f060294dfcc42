package workbook.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretHiderTest {
  private final SecretHider secrets =
      new SecretHider(
          Map.of(
              "uri", "http://127.0.0.1",
              "credential", "client:p@ss/w\"rd",
              "token-refresh-enabled", "true",
              "s3.secret-access-key", "storage-0123456789",
              "header.Authorization", "ApiKey abcdefgh",
              "rest.auth.basic.username", "me",
              "rest.auth.basic.password", "hunter2"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "got client:p@ss/w\"rd. | got <hidden>.",
        "form p%40ss%2Fw%22rd | form <hidden>",
        "json p@ss/w\\\"rd | json <hidden>",
        "bad abcdefgh | bad <hidden>",
        "sent bWU6aHVudGVyMg== | sent <hidden>",
        "cut storage-012… | cut <hidden>…",
        "Bearer issued-by-the-server | Bearer <hidden>",
        "{\"access_token\": \"issued\"} | {\"access_token\": \"<hidden>\"}",
        "a?X-Amz-Signature=0af3&b=1 | a?X-Amz-Signature=<hidden>&b=1",
        "jwt eyJhbGc.eyJzdWI.c2ln here | jwt <hidden> here",
        "true: the bearer token is wrong at http://127.0.0.1 | true: the bearer token is wrong at http://127.0.0.1"
      })
  void secretsGoInEverySpellingAndTheRestStays(String text, String shown) {
    assertThat(secrets.hide(text)).isEqualTo(shown);
  }
}
