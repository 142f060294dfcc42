package workbook.rest;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NamespaceNotEmptyException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.UnprocessableEntityException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.rest.RESTRequest;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.responses.ErrorResponse;

/** The protocol's JSON, and its replies to errors. */
final class Protocol {
  private static final ObjectMapper MAPPER = mapper();

  private static final Map<Class<? extends RuntimeException>, Integer> STATUS =
      Map.of(
          IllegalArgumentException.class, 400,
          ValidationException.class, 400,
          NotAuthorizedException.class, 401,
          NoSuchNamespaceException.class, 404,
          NoSuchTableException.class, 404,
          UnsupportedOperationException.class, 406,
          AlreadyExistsException.class, 409,
          NamespaceNotEmptyException.class, 409,
          CommitFailedException.class, 409,
          UnprocessableEntityException.class, 422);

  private Protocol() {}

  private static ObjectMapper mapper() {
    ObjectMapper mapper =
        new ObjectMapper()
            .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE);
    RESTSerializers.registerAll(mapper);
    return mapper;
  }

  static <T extends RESTRequest> T parse(String body, Class<T> type) {
    try {
      T request = MAPPER.readValue(body, type);
      request.validate();
      return request;
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException("Malformed request: " + e.getMessage(), e);
    }
  }

  static String write(Object response) {
    try {
      return MAPPER.writeValueAsString(response);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the protocol has no status for is a 500, which a client reads as an unknown outcome. */
  static ErrorResponse error(RuntimeException e) {
    int status = e instanceof NotFoundException ? 404 : 500;
    for (Map.Entry<Class<? extends RuntimeException>, Integer> known : STATUS.entrySet()) {
      status = known.getKey().isInstance(e) ? known.getValue() : status;
    }
    return ErrorResponse.builder()
        .responseCode(status)
        .withType(e.getClass().getSimpleName())
        .withMessage(String.valueOf(e.getMessage()))
        .build();
  }
}
