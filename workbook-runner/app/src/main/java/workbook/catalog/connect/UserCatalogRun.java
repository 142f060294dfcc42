package workbook.catalog.connect;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import workbook.base.Console;
import workbook.base.Installation;
import workbook.base.WorkbookException;
import workbook.course.Script;
import workbook.probe.SecretHider;
import workbook.rest.RestCatalogAddress;
import workbook.run.workers.JvmOptions;
import workbook.run.workers.WorkerSlot;

/** One run's use of the user's catalog, from the first request until its namespace is gone. */
public final class UserCatalogRun implements AutoCloseable {
  private static final int MAX_DETAIL_CHARS = 600;

  private final CatalogFile file;
  private final RestCatalogAddress given;
  private final SecretHider secrets;
  private final Console console;
  private final CatalogUse purpose;
  private final Runnable stopWork;
  private final ScratchNamespaceProcess namespaceProcess;
  private final Thread onSignal = new Thread(this::interrupt, "namespace-cleanup");
  private Optional<String> noMultiTable = Optional.empty();
  private volatile boolean interrupted;
  private boolean ended;
  private boolean clean;

  /** The slot's worker is killed before the cleanup, so that the lesson makes nothing more. */
  public UserCatalogRun(
      CatalogFile file,
      Installation installation,
      List<String> classPath,
      WorkerSlot slot,
      Console console) {
    this(
        CatalogUse.LESSON,
        file,
        installation,
        JvmOptions.core(installation, classPath),
        slot::discard,
        console);
  }

  public UserCatalogRun(
      CatalogUse purpose,
      CatalogFile file,
      Installation installation,
      JvmOptions jvmOptions,
      Runnable stopWork,
      Console console) {
    String unique = UUID.randomUUID().toString().replace("-", "").substring(0, 20);
    this.file = file;
    this.given = new RestCatalogAddress(file.properties(), "workbook_" + unique);
    this.secrets = new SecretHider(file.properties(), Console::printable);
    this.console = console;
    this.purpose = purpose;
    this.stopWork = stopWork;
    this.namespaceProcess = new ScratchNamespaceProcess(installation, jvmOptions, purpose);
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** Connects and creates the namespace, or fails with the reason. */
  public void begin() {
    console.progress(hide("Connecting to " + file.address() + " …"));
    NamespaceReport report =
        namespaceProcess
            .setUp(given)
            .orElseThrow(
                () ->
                    WorkbookException.environment(
                        "The JVM that connects to the catalog ended without a word. Check the jars on --class-path."));
    if (report.kind() == NamespaceReport.Kind.NO_MULTI_TABLE) {
      noMultiTable = Optional.of(detail(report));
      console.progress("This catalog did not take a multi-table commit: " + detail(report));
    } else if (report.kind() != NamespaceReport.Kind.DONE) {
      throw refusal(report);
    }
    console.progress("Working in the new namespace " + given.namespace() + ".");
  }

  private WorkbookException refusal(NamespaceReport report) {
    boolean rest = file.type().equals("rest");
    String what =
        switch (report.kind()) {
          case UNREACHABLE ->
              "cannot reach the catalog. Check 'uri', the network, and that the server is running.";
          case NOT_AUTHORIZED ->
              "the catalog refused these credentials. "
                  + (file.type().equals("jdbc")
                      ? "Check 'jdbc.user' and 'jdbc.password'."
                      : "Check 'token' or 'credential', and whether it has expired.");
          case MISSING_CLASS ->
              "a class that this catalog needs is not on the class path. Check "
                  + (rest
                      ? "'io-impl'"
                      : "'catalog-impl', 'io-impl' and the scheme of 'uri' and 'warehouse'")
                  + ", and give its jars with --class-path.";
          case NO_NAMESPACE ->
              "cannot create a namespace. Check 'warehouse', and use an account that may create namespaces and tables.";
          case NO_TABLE ->
              "cannot create a table. Use an account that may, in a catalog that has a default location for tables.";
          case NO_STORAGE ->
              "cannot write and read a table's files. Check 'io-impl' and the storage's settings, and give its jars with --class-path.";
          default ->
              "cannot open the catalog. Check "
                  + (rest ? "that 'uri' is what comes before /v1/config, and check " : "'uri', ")
                  + "'warehouse' and the credentials.";
        };
    String message = file.file() + ": " + what + "\n  " + detail(report);
    return report.kind() == NamespaceReport.Kind.UNREACHABLE && purpose == CatalogUse.LESSON
        ? WorkbookException.environment(message)
        : WorkbookException.badInput(message);
  }

  private String detail(NamespaceReport report) {
    return oneLine(report.detail());
  }

  /** A library's message, made short and fit to print. Some have a stack trace in their text. */
  public String oneLine(String message) {
    String text =
        Console.printable(
            hide(message).replaceAll("\\R\tat .*", "").replaceAll("\\s+", " ").strip());
    return text.length() <= MAX_DETAIL_CHARS ? text : text.substring(0, MAX_DETAIL_CHARS) + "…";
  }

  /** The namespace, for a process that will work in it and must be gone before it is removed. */
  public String namespaceFor(long pid) {
    namespaceProcess.delayCleanupUntilExit(pid);
    return given.namespace();
  }

  /** What makes the kit's {@code RestServer} stand for this catalog. */
  public Map<String, String> systemProperties() {
    return given.systemProperties();
  }

  /** The text without this catalog's secrets. */
  public String hide(String text) {
    return secrets.hide(text);
  }

  /** Why this catalog cannot run the step, if it cannot. */
  public Optional<String> reasonToSkip(Script.Step step) {
    return switch (step.requirement()) {
      case NOTHING -> Optional.empty();
      case KIT_SERVER -> Optional.of("it needs the inside of the workbook's own server");
      case MULTI_TABLE -> noMultiTable.map(unused -> "your catalog has no multi-table commits");
    };
  }

  /** Whether a signal ended the run, in which case the lesson's failure is no news. */
  public boolean wasInterrupted() {
    return interrupted;
  }

  /** After {@link #close}, whether all that the run made is gone. */
  public synchronized boolean leftNothing() {
    return clean;
  }

  private void interrupt() {
    interrupted = true;
    end();
  }

  private synchronized void end() {
    if (ended) {
      return;
    }
    ended = true;
    stopWork.run();
    NamespaceReport report =
        namespaceProcess
            .cleanUp()
            .orElse(
                new NamespaceReport(
                    NamespaceReport.Kind.LEFT_BEHIND, "the tidying did not finish"));
    clean = report.kind() != NamespaceReport.Kind.LEFT_BEHIND;
    if (report.kind() == NamespaceReport.Kind.DONE) {
      console.progress("Removed the namespace " + given.namespace() + " and its tables.");
    } else if (!clean) {
      console.progress(
          "Could not remove all of the namespace "
              + given.namespace()
              + ". Please remove what is left:\n"
              + Console.printable(hide(report.detail())).indent(2).stripTrailing());
    }
  }

  @Override
  public void close() {
    end();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException e) {
      // The JVM is ending, and the hook has nothing left to do.
    }
  }
}
