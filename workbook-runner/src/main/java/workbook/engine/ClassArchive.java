package workbook.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import workbook.base.AtomicFiles;
import workbook.base.Console;
import workbook.base.Install;
import workbook.base.Listing;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;
import workbook.observe.ChildJvm;
import workbook.observe.Folders;
import workbook.wire.Request;

/**
 * Makes the class-data archives from which the workbook's JVMs start. They hold the classes that a
 * rehearsal loaded, and never a lesson's or an answer's. A JVM ignores one that does not fit.
 */
public final class ClassArchive {
  private static final Limits LIMITS = new Limits(Duration.ofMinutes(3), 1 << 20, 1 << 20, 256);

  private ClassArchive() {}

  /** Makes them, unless that was tried with these jars. Tells whether it had to. */
  public static boolean ensure(Install install, Console console, Class<?> runnersRehearsal) {
    return ChildJvm.archive()
        .filter(archive -> ensure(archive, install, console, runnersRehearsal))
        .isPresent();
  }

  private static boolean ensure(
      Path archive, Install install, Console console, Class<?> runnersRehearsal) {
    Path folder = requireNonNull(archive.getParent());
    Path note = Path.of(archive + ".jars");
    String jars = describe(install);
    try {
      if ((Files.exists(note) && Files.readString(note).equals(jars))
          || !Files.isWritable(Files.createDirectories(folder))) {
        return false;
      }
      console.progress("Preparing the workbook for this JDK, once …");
      Listing.children(folder).forEach(Folders::delete);
      CompletableFuture<Void> runners =
          CompletableFuture.runAsync(
              () ->
                  make(
                      Path.of(archive + ".runner"),
                      draft -> rehearsed(runnersRehearsal, install, draft)));
      make(archive, draft -> rehearsed(install, draft));
      runners.join();
      // Also after a failure, so that a JDK that makes no archives is not asked at each command.
      AtomicFiles.write(note, jars);
      return true;
    } catch (IOException | WorkbookException e) {
      // Without an archive, all is only slower.
      return false;
    }
  }

  private static void make(Path archive, Predicate<Path> rehearsal) {
    Path draft = archive.resolveSibling("draft-" + UUID.randomUUID());
    try {
      if (rehearsal.test(draft)) {
        Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      // This JDK wrote none, or another workbook is making them too.
    } finally {
      Folders.delete(draft);
    }
  }

  /** What the JVM itself compares before it uses an archive. */
  private static String describe(Install install) {
    return install.allJars().stream()
        .map(Path::toFile)
        .map(jar -> jar + " " + jar.length() + " " + jar.lastModified())
        .collect(joining("\n", Runtime.version() + "\n", "\n"));
  }

  private static boolean rehearsed(Install install, Path archive) {
    Equipment recording =
        new Equipment(
            Equipment.core(install, List.of()).classPath(),
            List.of("-XX:ArchiveClassesAtExit=" + archive),
            Map.of());
    WorkerCommand command = new WorkerCommand(install, LIMITS.heapMebibytes(), null, recording);
    try (WorkerSlot slot = new WorkerSlot(command, false)) {
      Request.Open open =
          new Request.Open(Map.of("workbook.scratch", slot.newScratch().toString()), false);
      Worker worker = slot.worker();
      Shell shell = Shell.open(slot, open, LIMITS, new Deadline(LIMITS.time()));
      String script = TextFiles.resource(ClassArchive.class, "rehearsal.jsh");
      shell.ask(new Request.Eval(script, 1, Request.Dialect.LESSON));
      shell.ask(new Request.Observe());
      shell.ask(new Request.Read("rows"));
      return worker.retire(LIMITS.time());
    } catch (ScriptFailure | WorkbookException e) {
      return false;
    }
  }

  /**
   * The runner has another class path, which must be the launcher's. Picocli's bytecode is too old
   * for an archive, so it stands first: to reach it, no other jar has to be opened.
   */
  private static boolean rehearsed(Class<?> main, Install install, Path archive) {
    String classPath =
        Stream.of("runner/picocli.jar", "runner/*", "worker/*")
            .map(jars -> install.lib() + "/" + jars)
            .collect(joining(File.pathSeparator));
    ProcessBuilder builder =
        new ChildJvm(
                classPath,
                List.of("-XX:ArchiveClassesAtExit=" + archive, "-Dworkbook.lib=" + install.lib()))
            .running(main);
    builder.command().removeAll(ChildJvm.archiveFlags());
    try {
      Process process = builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
      boolean ended = process.waitFor(LIMITS.time().toSeconds(), TimeUnit.SECONDS);
      process.destroyForcibly();
      return ended && process.exitValue() == 0;
    } catch (IOException | InterruptedException e) {
      return false;
    }
  }
}
