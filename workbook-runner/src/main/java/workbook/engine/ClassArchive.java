package workbook.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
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
 * Makes the class-data archive from which every JVM of the workbook starts. It holds the classes
 * that a rehearsal loaded, and never a lesson's or an answer's. A JVM ignores one that does not
 * fit.
 */
public final class ClassArchive {
  private static final Limits LIMITS = new Limits(Duration.ofMinutes(3), 1 << 20, 1 << 20, 256);

  private ClassArchive() {}

  /** Makes the archive, unless that was tried with these jars. Tells whether it had to. */
  public static boolean ensure(Install install, Console console) {
    return ChildJvm.archive().filter(archive -> ensure(archive, install, console)).isPresent();
  }

  private static boolean ensure(Path archive, Install install, Console console) {
    Path folder = requireNonNull(archive.getParent());
    Path note = archive.resolveSibling(Listing.name(archive) + ".jars");
    String jars = describe(install);
    Path draft = folder.resolve(".draft-" + UUID.randomUUID());
    try {
      if (Files.exists(note) && Files.readString(note).equals(jars)) {
        return false;
      }
      if (!Files.isWritable(Files.createDirectories(folder))) {
        return false;
      }
      console.progress("Preparing the workbook for this JDK, once …");
      Listing.children(folder).forEach(Folders::delete);
      if (rehearsed(install, draft)) {
        Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
      }
      // Also after a failure, so that a JDK that makes no archives is not asked at each command.
      AtomicFiles.write(note, jars);
      return true;
    } catch (IOException | WorkbookException e) {
      // Without an archive, all is only slower.
      return false;
    } finally {
      Folders.delete(draft);
    }
  }

  /** What the JVM itself compares before it uses an archive. */
  private static String describe(Install install) {
    return install.workerJars().stream()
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
      return worker.retire(LIMITS.time()) && Files.exists(archive);
    } catch (ScriptFailure | WorkbookException e) {
      return false;
    }
  }
}
