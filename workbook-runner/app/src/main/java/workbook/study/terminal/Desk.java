package workbook.study.terminal;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workbook.base.Console;
import workbook.base.WorkbookException;
import workbook.record.Json;
import workbook.render.text.LessonPrinter;
import workbook.run.transcript.RunningLesson;
import workbook.run.workers.ScriptFailure;
import workbook.wire.Request;
import workbook.wire.ScriptProblem;
import workbook.worker.TableViews;

/** The prompt inside a lesson, where the student goes on, tries some Java, or looks at a table. */
final class Desk implements Keyboard.Language {
  private static final List<String> COMMANDS =
      List.of(":rows", ":tree", ":sql", ":replay", ":back", ":restart", ":help", ":quit");

  /** With a colon, or one of the words that people try when they want help or a way out. */
  private static final Pattern COMMAND =
      Pattern.compile("(?s):(\\S*)\\s*(.*)|/?(help|quit|exit|q|\\?)");

  private final Keyboard keyboard;
  private final Pager pager;
  private final LessonPrinter screen;
  private final LessonPrinter unpaged;
  private final Bench bench;

  Desk(Keyboard keyboard, Pager pager, LessonPrinter screen, LessonPrinter unpaged, Bench bench) {
    this.keyboard = keyboard;
    this.pager = pager;
    this.screen = screen;
    this.unpaged = unpaged;
    this.bench = bench;
  }

  int columns() {
    return keyboard.columns();
  }

  /** Serves the student until they press Enter, which {@code does} what is said. */
  void pause(String does) {
    ask("Enter " + does, String::isEmpty);
  }

  /** Waits while they think. They may write their answer down, so nothing here is Java. */
  void reflect() {
    String keys =
        screen
            .console()
            .paint(
                Console.Style.STRONG,
                "Think it over, or type your answer. Enter shows a model answer");
    while (true) {
      Matcher command = COMMAND.matcher(read(keys, WORDS));
      if (!command.matches()) {
        return;
      }
      obey(command);
    }
  }

  private String read(String keys, Keyboard.Language language) {
    String text = keyboard.read(keys, language).orElseThrow(() -> new Leave(Leave.To.EXIT));
    pager.caughtUp();
    return text.strip();
  }

  /** Serves the student until they type an answer, and returns it. */
  String ask(String request, Predicate<String> isAnswer) {
    Console console = screen.console();
    String keys =
        console.paint(Console.Style.STRONG, request)
            + console.paint(
                Console.Style.FAINT, " · or Java, :rows :tree :sql :back :restart :help :quit");
    while (true) {
      String text = read(keys, this);
      Matcher command = COMMAND.matcher(text);
      if (isAnswer.test(text)) {
        return text;
      } else if (command.matches()) {
        obey(command);
      } else {
        experiment(text);
      }
    }
  }

  private void obey(Matcher typed) {
    String command = requireNonNullElse(typed.group(1), typed.group(3));
    String argument = requireNonNullElse(typed.group(2), "");
    switch (command.toLowerCase(Locale.ROOT)) {
      case "rows" -> view("rows(" + Json.write(argument) + ")");
      case "tree" -> view("tree(" + Json.write(argument) + ")");
      case "sql" -> {
        if (argument.isEmpty()) {
          view("sql()");
        } else {
          screen.say("For a query of your own, type: Show.sql(" + Json.write(argument) + ")");
        }
      }
      case "replay" -> throw new Leave(Leave.To.THIS_STEP);
      case "back" -> throw new Leave(Leave.To.LAST_STEP);
      case "restart" -> throw new Leave(Leave.To.START);
      case "quit", "exit", "q" -> throw new Leave(Leave.To.EXIT);
      case "help", "h", "?" -> screen.console().out().println(Resources.text("help.txt"));
      default ->
          screen.say(
              "There is no :"
                  + Console.printable(command)
                  + ". Try one of "
                  + String.join(" ", COMMANDS));
    }
  }

  private void view(String call) {
    try {
      screen.output(bench.view(TableViews.class.getName() + "." + call + ";"));
    } catch (ScriptFailure e) {
      screen.output(bench.leftoverOutput());
      report(e.problem());
    }
  }

  private void experiment(String source) {
    ExperimentOutputPrinter printout = new ExperimentOutputPrinter(unpaged);
    ScriptProblem problem = null;
    try {
      bench.experiment(source, printout::add);
    } catch (ScriptFailure e) {
      problem = e.problem();
    }
    printout.add(bench.leftoverOutput());
    printout.end();
    if (problem != null && problem.kind() == ScriptProblem.Kind.STOPPED && printout.flooded()) {
      screen.say("Stopped, as it printed too much.");
    } else if (problem != null) {
      report(problem);
    }
    if (bench.touched()) {
      try {
        bench.ask(RunningLesson::setAside);
      } catch (ScriptFailure e) {
        report(e.problem());
      }
    }
  }

  private void report(ScriptProblem problem) {
    String message = Console.printable(problem.message());
    if (isFatal(problem)) {
      bench.replay();
      message += "\nThe lesson is replayed up to here in a new JVM, without your experiments.";
    }
    screen.say(message);
  }

  private static boolean isFatal(ScriptProblem problem) {
    return problem.kind() == ScriptProblem.Kind.KILLED
        || problem.kind() == ScriptProblem.Kind.TIMED_OUT;
  }

  /** Two empty lines end any text, so that a missing bracket traps nobody. */
  @Override
  public boolean isWhole(String text) {
    String entry = text.strip();
    if (entry.length() < 2 || COMMAND.matcher(entry).matches() || text.endsWith("\n\n")) {
      return true;
    }
    return quietly(live -> live.shell().ask(new Request.IsComplete(text)).asBoolean(), true);
  }

  @Override
  public List<String> completions(String text) {
    if (text.startsWith(":")) {
      return COMMANDS.stream().filter(command -> command.startsWith(text)).toList();
    }
    return quietly(
        live -> live.shell().ask(new Request.Suggest(text), Request.Suggestions.class).texts(),
        List.of());
  }

  /** What fails in the middle of typing fails again, and is reported, when the text is run. */
  private <T> T quietly(Function<RunningLesson, T> job, T otherwise) {
    try {
      return bench.ask(job);
    } catch (ScriptFailure | WorkbookException e) {
      return otherwise;
    }
  }
}
