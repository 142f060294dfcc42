package workbook.export;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import workbook.base.Install;
import workbook.base.Listing;
import workbook.base.TextFiles;
import workbook.course.Exercise;
import workbook.course.Exercises;

/** Gradescope's two scripts, a packaged workbook, and as little of the course as grading needs. */
public final class Autograder {
  /** Asciidoctor with JRuby and its libraries, jsoup and JLine: for the site and the terminal. */
  private static final Pattern NOT_FOR_GRADING =
      Pattern.compile(
          "(asciidoctorj|jruby|jnr|jffi|jcodings|joni|joda-time|jzlib|asm|invokebinder|jitescript|dirgra|options|backport9|crac|jsoup|jline)(-.*)?\\.jar");

  private Autograder() {}

  /** Answers run without a sandbox there, so it has no solutions, nor other exercises' checkers. */
  public static Bundle bundle(Exercises all, List<Exercise> chosen, Install install) {
    Bundle bundle = new Bundle();
    Checkers checkers = new Checkers(install);
    for (Exercise exercise : chosen) {
      checkers.whole(exercise).forEach(source -> bundle.put(source.name(), source.text()));
    }
    // All ids stay known, so that answers to other assignments do not pass for misnamed files.
    for (Exercise exercise : all.all()) {
      bundle.put(
          exercise.path() + "/exercise.adoc",
          ":lesson: " + exercise.lesson().name() + "\n:order: " + exercise.order() + "\n");
      bundle.put(exercise.lesson().path() + "/.keep", "");
    }

    String ids = chosen.stream().map(Exercise::id).collect(joining(","));
    for (String name : List.of("setup.sh", "run_autograder")) {
      bundle.script(name, TextFiles.resource(Autograder.class, name).replace("@EXERCISES@", ids));
    }
    Home.of(install).addLaunchers(bundle);
    // The worker keeps every library, so that any answer that passes check passes here.
    install.workerJars().forEach(jar -> bundle.copy("lib/worker/" + Listing.name(jar), jar));
    Listing.children(install.lib().resolve("runner")).stream()
        .filter(jar -> !NOT_FOR_GRADING.matcher(Listing.name(jar)).matches())
        .forEach(jar -> bundle.copy("lib/runner/" + Listing.name(jar), jar));
    return bundle;
  }
}
