package workbook.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import workbook.base.Installation;

/** The JDK's own jshell on a script, as a user without the runner would start it. */
public final class PlainJShell {
  /** Plain jshell exits with 0 after any of these. */
  public static final Pattern ERROR =
      Pattern.compile(
          "(?m)^(\\| +)?(Error:|Exception (in thread|[\\w$]+\\.)|Attempted to|State engine)");

  private static final String END = "The script has ended.";

  private PlainJShell() {}

  /** Returns all that it printed. Its own files go in {@code folder}. */
  public static String run(Path script, String classPath, Path folder, List<String> flags)
      throws IOException {
    Path last =
        Files.writeString(
            folder.resolve("last.jsh"), "System.out.println(\"" + END + "\");\n/exit\n");
    List<String> command = new ArrayList<>();
    command.add(Installation.jdkTool("jshell").toString());
    command.add("-J-Djava.util.prefs.userRoot=" + folder);
    command.addAll(flags);
    command.addAll(List.of("--class-path", classPath, script.toString(), last.toString()));
    CommandResult result =
        CommandResult.of(
            new ProcessBuilder(command)
                .directory(script.getParent().toFile())
                .redirectErrorStream(true));
    assertThat(result.code()).as(result.out()).isZero();
    return result.out();
  }

  public static void assertClean(String output) {
    assertThat(output).contains(END).doesNotContainPattern(ERROR);
  }
}
