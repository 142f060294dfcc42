package workbook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import picocli.CommandLine;
import workbook.base.Console;
import workbook.base.ExitCode;
import workbook.base.WorkbookException;

/** Starts a command, and turns whatever ends it into a message and an exit code. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Libraries fold case and format numbers in the default locale.
    Locale.setDefault(Locale.US);
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    // A configuration that sets up no handler, and so silences the libraries' logs.
    System.setProperty("java.util.logging.config.class", "java.lang.Object");
    // Picocli would search every jar for Groovy, and load converters that no flag needs.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    Map<String, String> environment = System.getenv();
    // Only the launcher can tell whether standard output alone is a terminal.
    boolean terminal =
        Boolean.getBoolean("workbook.terminal") && !"dumb".equals(environment.get("TERM"));
    Console console =
        new Console(
            System.in,
            new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8),
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            terminal,
            terminal && environment.getOrDefault("NO_COLOR", "").isEmpty());
    System.exit(run(new CommandContext(console, environment, Path.of("").toAbsolutePath()), args));
  }

  public static int run(CommandContext context, String... args) {
    Console console = context.console();
    CommandLine line =
        CommandList.forArguments(context, List.of(args))
            .setOut(new PrintWriter(console.out(), true, UTF_8))
            .setErr(new PrintWriter(console.err(), true, UTF_8))
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setColorScheme(
                CommandLine.Help.defaultColorScheme(
                    console.colour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
            .setParameterExceptionHandler((e, unused) -> badUsage(e, console))
            .setExecutionExceptionHandler((e, command, parsed) -> failure(e, context));
    try {
      return line.execute(args);
    } catch (VirtualMachineError | LinkageError e) {
      return failure(e, context);
    }
  }

  private static int badUsage(CommandLine.ParameterException e, Console console) {
    console.err().println(e.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(e, console.err());
    console
        .err()
        .println("See: ./" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return ExitCode.BAD_INPUT.value();
  }

  private static int failure(Throwable e, CommandContext context) {
    PrintStream err = context.console().err();
    if (context.environment().containsKey("WORKBOOK_TRACE")) {
      e.printStackTrace(err);
    }
    if (e instanceof WorkbookException known) {
      err.println(Console.printable(known.getMessage()));
      return known.code().value();
    }
    err.println(
        "The workbook failed: " + e + "\nSet WORKBOOK_TRACE=1 to see where, and please report it.");
    return ExitCode.BROKEN.value();
  }
}
