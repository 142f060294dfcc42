package workbook.run.workers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import workbook.base.FolderListing;
import workbook.base.Installation;
import workbook.base.WorkbookException;
import workbook.process.ChildJvm;

/**
 * Bubblewrap around a worker: its own loopback and processes, a clean environment, and a view of
 * only the system's programs, the JDK, the worker's libraries and its own folder.
 */
public record Sandbox(Path bubblewrap, Installation installation, List<Path> hidden) {
  private static final Duration TRIAL_LIMIT = Duration.ofSeconds(60);

  /**
   * A sandbox that is known to start a JVM on this machine.
   *
   * @param hidden folders that must stay out of view even if they lie under /usr
   * @throws WorkbookException with the reason, if there can be none
   */
  public static Sandbox tried(
      Installation installation, Map<String, String> environment, List<Path> hidden) {
    if (!System.getProperty("os.name").equals("Linux")) {
      throw WorkbookException.environment("the sandbox needs Linux");
    }
    Path program =
        Arrays.stream(environment.getOrDefault("PATH", "/usr/bin").split(":"))
            .map(folder -> Path.of(folder, "bwrap"))
            .filter(Files::isExecutable)
            .findFirst()
            .orElseThrow(
                () ->
                    WorkbookException.environment(
                        "there is no bwrap on the PATH; install the package bubblewrap"));
    Sandbox sandbox = new Sandbox(program, installation, hidden);
    List<String> trial = new ArrayList<>(sandbox.prefix(List.of()));
    trial.addAll(List.of(Installation.jdkTool("java").toString(), "-Xmx16m", "-version"));
    try {
      Process process = new ProcessBuilder(trial).redirectErrorStream(true).start();
      if (!process.waitFor(TRIAL_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
        process.destroyForcibly();
        throw WorkbookException.environment("bwrap did not answer");
      } else if (process.exitValue() != 0) {
        String said = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        throw WorkbookException.environment(
            "bwrap cannot run here (" + said + "); allow user namespaces");
      }
    } catch (IOException | InterruptedException e) {
      throw WorkbookException.environment("bwrap cannot be started (" + e.getMessage() + ")");
    }
    return sandbox;
  }

  /** What goes before a command, to run it with only these folders to write in. */
  List<String> prefix(List<Path> writable) {
    List<String> command =
        new ArrayList<>(
            List.of(bubblewrap.toString(), "--unshare-all", "--new-session", "--cap-drop", "ALL"));
    command.addAll(List.of("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"));
    List<Path> system = systemFolders();
    system.forEach(folder -> bind(command, "--ro-bind-try", folder));
    for (Path secret : hidden.stream().map(Sandbox::real).toList()) {
      if (system.stream().anyMatch(secret::startsWith)) {
        command.addAll(
            Files.isDirectory(secret)
                ? List.of("--tmpfs", secret.toString())
                : List.of("--ro-bind", "/dev/null", secret.toString()));
      }
    }
    bind(command, "--ro-bind", Path.of(System.getProperty("java.home")));
    bind(command, "--ro-bind", installation.lib().resolve("worker"));
    ChildJvm.archive().ifPresent(archive -> bind(command, "--ro-bind-try", archive));
    writable.forEach(folder -> bind(command, "--bind", folder));
    command.add("--");
    return command;
  }

  private static List<Path> systemFolders() {
    Stream<Path> programs =
        Stream.of(
                "/usr",
                "/bin",
                "/lib",
                "/lib64",
                "/etc/alternatives",
                "/etc/ld.so.cache",
                "/etc/hosts")
            .map(Path::of);
    // Distributions move the JDK's configuration to /etc.
    Stream<Path> jdk =
        FolderListing.children(Path.of("/etc")).stream()
            .filter(child -> FolderListing.name(child).matches("java.*|crypto-policies"));
    return Stream.concat(programs, jdk).toList();
  }

  private static void bind(List<String> command, String how, Path path) {
    command.addAll(List.of(how, path.toString(), path.toString()));
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }
}
