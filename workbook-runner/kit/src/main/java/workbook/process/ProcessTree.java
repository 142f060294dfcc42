package workbook.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The processes that a worker has started, also those that have lost their parent. */
public final class ProcessTree {
  /** Inherited through any number of forks, and so a way to find a process that has detached. */
  public static final String MARK = "WORKBOOK_WORKER";

  private final ProcessHandle worker;
  private final String entry;

  public ProcessTree(ProcessHandle worker, String mark) {
    this.worker = worker;
    this.entry = MARK + "=" + mark;
  }

  public Set<ProcessHandle> members() {
    Set<ProcessHandle> members = new HashSet<>(worker.descendants().toList());
    if (Files.isDirectory(Path.of("/proc/self"))) {
      ProcessHandle.allProcesses().filter(this::isMarked).forEach(members::add);
    }
    return members;
  }

  /** A cheap look at which processes this machine has, or nothing where /proc does not tell. */
  public static Optional<Set<String>> allIds() {
    return Optional.ofNullable(new File("/proc").list())
        .filter(names -> names.length > 0)
        .map(names -> Set.copyOf(Arrays.asList(names)));
  }

  private boolean isMarked(ProcessHandle process) {
    try (InputStream in = new FileInputStream("/proc/" + process.pid() + "/environ")) {
      return new String(in.readAllBytes(), UTF_8).contains(entry);
    } catch (IOException e) {
      // It has ended, or is another user's.
      return false;
    }
  }
}
