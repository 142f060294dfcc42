package workbook.wire;

import com.fasterxml.jackson.databind.JsonNode;

/** What a worker tells the runner. */
public sealed interface Reply {
  record Ready() implements Reply {}

  /** Printed bytes, in Base64: a piece may end in the middle of a character. */
  record Output(String base64) implements Reply {}

  /** The line now running, so that the runner can name it if the worker never speaks again. */
  record At(int line) implements Reply {}

  /** A commit waits before or after its pointer swap, until the runner resumes it. */
  record Swap(boolean done, int line) implements Reply {}

  record Done(JsonNode value) implements Reply {}

  record Failed(ScriptProblem problem) implements Reply {}
}
