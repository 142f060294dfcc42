package workbook.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageChannelTest {
  @Property(seed = "6", tries = 200)
  void messagesArriveWholeAndInOrder(@ForAll String text, @ForAll int line) throws IOException {
    List<Reply> sent =
        List.of(
            new Reply.Ready(),
            new Reply.Failed(ScriptProblem.rejected(line, "a\n" + text)),
            new Reply.At(line));
    ByteArrayOutputStream pipe = new ByteArrayOutputStream();
    for (Reply reply : sent) {
      new MessageChannel<Request, Reply>(Request.class, InputStream.nullInputStream(), pipe)
          .send(reply);
    }

    MessageChannel<Reply, Request> channel = reading(pipe.toString(UTF_8));
    for (Reply reply : sent) {
      assertThat(channel.receive()).contains(reply);
    }
    assertThat(channel.receive()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "hello there", "At", "At {", "At null", "Close {}", "Failed {\"problem\":{}}"})
  void anythingElseIsAnError(String line) {
    assertThatThrownBy(() -> reading(line + "\n").receive()).isInstanceOf(IOException.class);
  }

  @Test
  void halfAMessageIsTheEndOfTheStream() throws IOException {
    assertThat(reading("At {\"li").receive()).isEmpty();
  }

  @Test
  void anEndlessLineIsRefused() {
    assertThatThrownBy(() -> reading("x".repeat(9 << 20)).receive())
        .hasMessageContaining("too long");
  }

  private static MessageChannel<Reply, Request> reading(String text) {
    return new MessageChannel<>(
        Reply.class,
        new ByteArrayInputStream(text.getBytes(UTF_8)),
        OutputStream.nullOutputStream());
  }
}
