package workbook.engine;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import workbook.base.Install;

/**
 * The command line of a worker JVM.
 *
 * @param usersJars class path entries that follow the workbook's own
 */
public record WorkerCommand(
    Install install, int heapMebibytes, @Nullable Sandbox sandbox, List<String> usersJars) {
  /** These would add flags of the user's to the JVM. */
  public static final List<String> IGNORED_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS");

  public WorkerCommand(Install install, int heapMebibytes, @Nullable Sandbox sandbox) {
    this(install, heapMebibytes, sandbox, List.of());
  }

  public WorkerCommand(Install install, int heapMebibytes) {
    this(install, heapMebibytes, null);
  }

  /** The worker lives in {@code home}, and finds its scratch folders under {@code scratches}. */
  ProcessBuilder in(Path home, Path scratches) {
    List<String> classPath = new ArrayList<>(usersJars);
    classPath.add(0, install.lib().resolve("worker") + File.separator + "*");
    List<String> command = new ArrayList<>();
    if (sandbox != null) {
      command.addAll(sandbox.prefix(List.of(home, scratches)));
    }
    command.add(Install.jdkTool("java").toString());
    command.addAll(Install.quietFlags());
    command.addAll(
        List.of(
            "-Xmx" + heapMebibytes + "m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            // Standard output carries the messages, so the JVM must keep off it.
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            "-Dfile.encoding=UTF-8",
            "-Duser.language=en",
            "-Duser.country=US",
            "-Duser.timezone=UTC",
            "-Djava.io.tmpdir=" + home,
            // Manifests written in parallel would get their numbers in any order.
            "-Diceberg.worker.num-threads=1",
            "-Diceberg.scan.plan-in-worker-pool=false",
            "-cp",
            String.join(File.pathSeparator, classPath),
            "workbook.worker.WorkerMain",
            home.toString()));
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
    builder.environment().keySet().removeAll(IGNORED_VARIABLES);
    if (sandbox != null) {
      builder.environment().clear();
      builder
          .environment()
          .putAll(Map.of("PATH", "/usr/bin:/bin", "LC_ALL", "C.UTF-8", "HOME", home.toString()));
    }
    return builder;
  }
}
