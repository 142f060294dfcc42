package workbook.teach.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import workbook.course.Source;

class HiddenTestRemoverTest {
  private static final List<Path> CLASS_PATH =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .map(Path::of)
          .toList();

  @Test
  void cutsTestsWithTheirCommentsAndWhatOnlyTheyUse() {
    String before =
        """
        // The header stays.
        import java.util.List;
        import java.util.Map;
        import org.junit.jupiter.api.Tag;
        import org.junit.jupiter.api.Test;

        class ACheck {
          private static final String URL = "a://b /* c"; // stays
          /** The secret inputs. */
          private static final List<Integer> INPUTS = List.of(41, 42);
          private int a, b;

          // Tries the secret } inputs.
          @Test
          @Tag("hidden")
          void secret() {
            INPUTS.forEach(this::even);
            shared(a + new Pair(1, 2).left());
          } // of secret

          /** Says @Tag("hidden"), and is not. */
          @Test
          void open() {
            int even = Map.of(URL, '"').size();
            shared(even + b);
          }

          private boolean even(int n) { return n == 0 || odd(n - 1); }

          private boolean odd(int n) { return n != 0 && even(n - 1); }

          private record Pair(int left, int right) {}

          private void shared(int n) { deeper(); }

          private void deeper() {}

          private void unused() {}
        }
        """;
    assertThat(cut(new Source("ACheck.java", before)))
        .containsExactly(
            """
            // The header stays.
            import java.util.Map;
            import org.junit.jupiter.api.Test;

            class ACheck {
              private static final String URL = "a://b /* c"; // stays
              private int a, b;

              /** Says @Tag("hidden"), and is not. */
              @Test
              void open() {
                int even = Map.of(URL, '"').size();
                shared(even + b);
              }

              private void shared(int n) { deeper(); }

              private void deeper() {}

              private void unused() {}
            }
            """);
  }

  @Test
  void findsTheTagHoweverItIsWritten() {
    String imports =
        "import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;\n";
    assertThat(
            cut(
                new Source(
                    "ACheck.java",
                    imports
                        + """
                        class ACheck {
                          private static final String HIDDEN = "hid" + "den";
                          @Test @Tag(value = HIDDEN) void constant() {}
                          @Test @Tag("slow") @Tag("hidden") void repeated() {}
                          @Test @Tags({@Tag("hidden")}) void contained() {}
                          @Secret void composed() {}
                          @Nested @Tag("hidden") class Inner { @Test void nested() {} }
                          @ParameterizedTest @MethodSource("inputs") @Tag("hidden") void many(int n) {}
                          private static int[] inputs() { return new int[] {42}; }
                          @Test @Tag("slow") void one() {} // stays
                          @Test @org.junit.jupiter.api.Tag("hidden") void named() {} @Test void two() {}
                        }
                        """),
                new Source("Secret.java", imports + "@Test @Tag(\"hidden\") @interface Secret {}"),
                new Source(
                    "More.java", imports + "@Tag(\"hidden\") class More { @Test void a() {} }")))
        .containsExactly(
            imports
                + """
                class ACheck {
                  @Test @Tag("slow") void one() {} // stays
                 @Test void two() {}
                }
                """);
  }

  private static List<String> cut(Source... sources) {
    return HiddenTestRemover.cutFrom(List.of(sources), CLASS_PATH).stream()
        .map(Source::text)
        .toList();
  }
}
