package workbook.worker;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.ExpressionSnippet;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.Snippet.Status;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.SourceCodeAnalysis.Completeness;
import jdk.jshell.UnresolvedReferenceException;
import jdk.jshell.VarSnippet;
import workbook.wire.Reply;
import workbook.wire.Request;
import workbook.wire.ScriptProblem;

/** One JShell, which stops at the first thing that plain jshell would report or pass over. */
final class StrictJShell implements AutoCloseable {
  /**
   * What plain jshell imports by itself on JDK 17, as one snippet, since each is a compilation.
   * JShell knows it by its first import, which brings in nothing, so that no script replaces it.
   */
  private static final String IMPORTS =
      """
      import static java.lang.Cloneable.*; import java.io.*; import java.math.*; import java.net.*;
      import java.nio.file.*; import java.util.*; import java.util.concurrent.*;
      import java.util.prefs.*; import java.util.regex.*; import java.util.function.*;
      import java.util.stream.*;
      """;

  private static final Pattern IMPORT = Pattern.compile("import\\s");

  private final SnippetExecutor execution;
  private final JShell shell;
  private final SourceCodeAnalysis analysis;
  private final SourceLines lines;
  private final Consumer<Reply> progress;
  private volatile boolean stopped;

  StrictJShell(SharedFileManager files, boolean stoppable, Consumer<Reply> progress) {
    this.execution = new SnippetExecutor(stoppable);
    this.shell =
        JShell.builder()
            .executionEngine(execution, Map.of())
            .fileManager(offered -> files.insteadOf(offered, stoppable))
            .build();
    this.analysis = shell.sourceCodeAnalysis();
    this.lines = new SourceLines(analysis);
    this.progress = progress;
    shell.eval(IMPORTS);
  }

  void eval(Request.Eval eval) {
    stopped = false;
    PastedCharacters.refuse(eval.source(), eval.line());
    SnippetSplitter splitter = new SnippetSplitter(analysis, eval.source(), eval.line());
    switch (eval.dialect()) {
      case LESSON -> splitter.asPlainJShell().forEach(piece -> strictly(evaluate(piece)));
      case ANSWER -> answer(splitter.asJava());
      case TYPED -> splitter.asJava().forEach(piece -> typed(piece.source()));
    }
  }

  /** Evaluates the workbook's own Java, which is in no file. */
  Snippet declare(String source) {
    return evaluate(new SnippetSplitter.Piece(source, 0, 0)).get(0).snippet();
  }

  private List<SnippetEvent> evaluate(SnippetSplitter.Piece piece) {
    progress.accept(new Reply.At(piece.line()));
    List<SnippetEvent> events = shell.eval(piece.source());
    if (stopped) {
      throw new ScriptException(
          ScriptProblem.of(ScriptProblem.Kind.STOPPED, piece.line(), "Stopped."));
    }
    for (SnippetEvent event : events) {
      if (event.causeSnippet() == null) {
        lines.add(event.snippet(), piece.line());
        if (event.status() == Status.REJECTED) {
          throw new ScriptException(ProblemMessages.compileError(shell, event.snippet(), lines));
        } else if (event.exception() instanceof UnresolvedReferenceException unresolved) {
          throw new ScriptException(
              ProblemMessages.unresolved(shell, unresolved.getSnippet(), lines));
        } else if (event.exception() != null) {
          throw thrown(execution.thrown().orElse(event.exception()), piece.line());
        }
      }
    }
    return events;
  }

  ScriptException thrown(Throwable thrown, int fallbackLine) {
    int line = lines.of(thrown.getStackTrace());
    return new ScriptException(ProblemMessages.thrown(thrown, line > 0 ? line : fallbackLine));
  }

  private void strictly(List<SnippetEvent> events) {
    for (SnippetEvent event : events) {
      if (event.snippet() instanceof VarSnippet variable && pending(variable)) {
        throw new ScriptException(ProblemMessages.unresolved(shell, variable, lines));
      }
      if (wasReset(event)) {
        throw ScriptException.rejected(
            lines.of(events.get(0).snippet(), 0),
            "Declaring this again makes jshell reset '"
                + ((VarSnippet) event.snippet()).name()
                + "', which depends on it. Assign to it, or choose a new name.");
      }
    }
  }

  private static boolean wasReset(SnippetEvent event) {
    return event.snippet() instanceof VarSnippet
        && event.causeSnippet() != null
        && event.status() != Status.OVERWRITTEN
        && event.isSignatureChange();
  }

  /** In Java, imports hold for the whole file, and a field may use a method that stands below. */
  private void answer(List<SnippetSplitter.Piece> pieces) {
    Map<Boolean, List<SnippetSplitter.Piece>> imports =
        pieces.stream()
            .collect(Collectors.partitioningBy(p -> IMPORT.matcher(p.source()).lookingAt()));
    imports.getOrDefault(true, List.of()).forEach(this::evaluate);
    Map<Snippet, SnippetSplitter.Piece> declared = new HashMap<>();
    Set<SnippetSplitter.Piece> unset =
        new TreeSet<>(Comparator.comparingInt(SnippetSplitter.Piece::end));
    for (SnippetSplitter.Piece piece : imports.getOrDefault(false, List.of())) {
      for (SnippetEvent event : evaluateOrPutOff(piece, unset)) {
        declared.putIfAbsent(event.snippet(), piece);
        if (wasReset(event) || (event.snippet() instanceof VarSnippet v && pending(v))) {
          unset.add(declared.get(event.snippet()));
        }
      }
    }
    unset.forEach(this::evaluate);
  }

  private List<SnippetEvent> evaluateOrPutOff(
      SnippetSplitter.Piece piece, Set<SnippetSplitter.Piece> later) {
    try {
      return evaluate(piece);
    } catch (ScriptException e) {
      if (e.problem().kind() != ScriptProblem.Kind.REJECTED
          || !e.problem().message().contains("cannot find symbol")) {
        throw e;
      }
      later.add(piece);
      return List.of();
    }
  }

  private void typed(String source) {
    for (SnippetEvent event : evaluate(new SnippetSplitter.Piece(source, 0, 0))) {
      if (event.causeSnippet() != null) {
        continue;
      }
      if (event.snippet() instanceof DeclarationSnippet declaration && pending(declaration)) {
        System.out.println(ProblemMessages.unresolved(shell, declaration, lines).message());
      } else if (event.snippet() instanceof VarSnippet variable) {
        System.out.println(variable.name() + " ==> " + event.value());
      } else if (event.snippet() instanceof ExpressionSnippet expression) {
        System.out.println(expression.name() + " ==> " + event.value());
      }
    }
  }

  private boolean pending(Snippet snippet) {
    Status status = shell.status(snippet);
    return status == Status.RECOVERABLE_DEFINED || status == Status.RECOVERABLE_NOT_DEFINED;
  }

  void requireResolved() {
    Optional<Snippet> first = shell.snippets().filter(this::pending).findFirst();
    if (first.isPresent() && first.get() instanceof DeclarationSnippet declaration) {
      throw new ScriptException(ProblemMessages.unresolved(shell, declaration, lines));
    }
  }

  Request.Suggestions suggest(String text) {
    int[] anchor = {text.length()};
    List<String> texts =
        analysis.completionSuggestions(text, text.length(), anchor).stream()
            .map(SourceCodeAnalysis.Suggestion::continuation)
            .distinct()
            .toList();
    return new Request.Suggestions(anchor[0], texts);
  }

  boolean isComplete(String text) {
    SourceCodeAnalysis.CompletionInfo info = analysis.analyzeCompletion(text);
    return info.completeness().isComplete()
        ? isComplete(info.remaining())
        : info.completeness() == Completeness.EMPTY || info.completeness() == Completeness.UNKNOWN;
  }

  /** The class that JShell compiled a declaration into. */
  Class<?> classOf(Snippet snippet) throws ClassNotFoundException {
    return execution.classNamed(analysis.wrapper(snippet).fullClassName());
  }

  JShell shell() {
    return shell;
  }

  SourceLines lines() {
    return lines;
  }

  void stop() {
    stopped = true;
    shell.stop();
  }

  @Override
  public void close() {
    shell.close();
  }
}
