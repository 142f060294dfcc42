package workbook.compatibility;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import workbook.base.AtomicFiles;
import workbook.base.Installation;
import workbook.base.TextFiles;
import workbook.course.Source;
import workbook.publish.site.PublicApi;
import workbook.run.checkers.InMemoryJavaSource;
import workbook.testing.Workbook;

/** Holds the public packages against the listing of the release, and of what was added since. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PublicApiIT {
  private static final String RELEASED = "workbook-runner/app/src/test/fixtures/api/1.0.txt";
  private static final String ADDED = "workbook-runner/app/src/test/fixtures/api/added.txt";
  private static final String UPDATE =
      "mvn -q verify -Donly=app -Dtest=none -Dit.test=PublicApiIT -Dzip.phase=none -Dapi.update";
  private static final String NEXT_VERSION = "1.1";

  /** Only the runner implements these, so a new method breaks nobody. */
  private static final List<String> MAY_GAIN_METHODS =
      List.of("workbook.check.Answer", "workbook.check.Lesson");

  private final List<String> released = listing(RELEASED);
  private JavacTask compiler;
  private ApiSignatures api;

  @BeforeAll
  void readTheSourcesInTheJars() throws IOException {
    Installation installation = Installation.locate(Map.of());
    List<Source> sources = PublicApi.sources(installation);
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    compiler =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(
                    null,
                    null,
                    problems,
                    List.of(
                        "-proc:none",
                        "-nowarn",
                        "-Xlint:none",
                        "-cp",
                        Installation.classPath(installation.allJars())),
                    null,
                    sources.stream().map(InMemoryJavaSource::new).toList());
    compiler.analyze();
    assertThat(problems.getDiagnostics())
        .noneMatch(found -> found.getKind() == Diagnostic.Kind.ERROR);
    api =
        new ApiSignatures(
            compiler,
            sources.stream()
                .map(source -> source.name().replaceFirst("/[^/]*$", "").replace('/', '.'))
                .distinct()
                .toList());
  }

  @Test
  void allThatWasReleasedIsStillThere() {
    assertThat(released).isNotEmpty();
    assertThat(released.stream().filter(line -> !api.offers(line)))
        .as("Released, and now gone or changed. Put it back: %s never loses a line", RELEASED)
        .isEmpty();
  }

  @Test
  void allThatWasAddedIsListed() {
    List<String> added = added().toList();
    if (Boolean.getBoolean("api.update")) {
      AtomicFiles.write(
          Workbook.CHECKOUT.resolve(ADDED),
          "# Public since the last release. Written by: "
              + UPDATE
              + "\n"
              + added.stream().map(line -> line + "\n").collect(joining()));
    }
    assertThat(added)
        .as(
            "The public API has changed. If that is meant, give what is new @since %s, and run: %s",
            NEXT_VERSION, UPDATE)
        .containsExactlyInAnyOrderElementsOf(listing(ADDED));
  }

  @Test
  void noTypeThatCoursesImplementGainsAnAbstractMethod() {
    assertThat(
            added()
                .filter(line -> line.matches(".*: (protected )?abstract .*\\(.*"))
                .filter(line -> wasReleased(api.declared().get(line).getEnclosingElement()))
                .filter(line -> !MAY_GAIN_METHODS.contains(line.split(":")[0])))
        .as("These would break what implements the type. Give them a default")
        .isEmpty();
  }

  @Test
  void everythingHasJavadoc() {
    assertThat(linesOfWrittenElements().filter(line -> javadoc(line).isBlank()))
        .as("Public, and without Javadoc")
        .isEmpty();
  }

  @Test
  void everyTypeAndEveryLaterMemberSaysSinceWhen() {
    assertThat(linesOfWrittenElements())
        .allSatisfy(
            line -> {
              Element element = api.declared().get(line);
              if (element instanceof TypeElement) {
                assertThat(javadoc(line))
                    .contains("@since " + (wasReleased(element) ? "1.0" : NEXT_VERSION));
              } else if (!released.contains(line) && wasReleased(element.getEnclosingElement())) {
                assertThat(javadoc(line)).contains("@since " + NEXT_VERSION);
              }
            });
  }

  private Stream<String> added() {
    return api.declared().keySet().stream().filter(line -> !released.contains(line));
  }

  private boolean wasReleased(Element type) {
    return released.stream().anyMatch(line -> line.startsWith(type + ": "));
  }

  /** Not what the compiler adds, such as a record's accessors, nor what inherits its Javadoc. */
  private Stream<String> linesOfWrittenElements() {
    return api.declared().entrySet().stream()
        .filter(entry -> Trees.instance(compiler).getTree(entry.getValue()) != null)
        .filter(
            entry -> compiler.getElements().getOrigin(entry.getValue()) == Elements.Origin.EXPLICIT)
        .filter(entry -> entry.getValue().getAnnotation(Override.class) == null)
        .map(Map.Entry::getKey);
  }

  private String javadoc(String line) {
    return Objects.toString(compiler.getElements().getDocComment(api.declared().get(line)), "");
  }

  private static List<String> listing(String name) {
    return TextFiles.read(Workbook.CHECKOUT.resolve(name))
        .lines()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }
}
