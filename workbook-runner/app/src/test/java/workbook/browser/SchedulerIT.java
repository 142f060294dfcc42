package workbook.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import workbook.base.TextFiles;
import workbook.testing.Workbook;

/** The reader as the scheduler of two jobs that each add a column, on a page opened from disk. */
@Tag("slow")
class SchedulerIT {
  private static final String BROKEN = "[id=once] + * .scheduler ";
  private static final String FIXED = "[id=twice] + * .scheduler ";
  private static final String WRONG = "Wrong. A <u>column</u> is missing.";

  @TempDir static Path folder;
  private static Workbook workbook;
  private static Browser browser;

  @BeforeAll
  static void build() throws IOException {
    workbook =
        Workbook.in(folder)
            .lesson("01-race", TextFiles.resource(SchedulerIT.class, "scheduler.jsh"));
    workbook.run("verify", "--update").exits(0);
    workbook.run("build", "--out", "site").exits(0);
    browser = new Browser();
  }

  @AfterAll
  static void close() {
    Stream.ofNullable(browser).forEach(Browser::close);
  }

  @AfterEach
  void nothingWentWrong() {
    assertThat(browser.takeComplaints()).isEmpty();
  }

  private static void open(boolean javaScript, int width, String colours) {
    browser.javaScript(javaScript);
    browser.screen(width, colours);
    browser.driver().get(folder.resolve("site/lessons/race.html").toUri().toString());
  }

  private static void click(String selector) {
    browser.click(browser.find(selector));
  }

  private static void move(String figure, int... lanes) {
    for (int lane : lanes) {
      click(figure + "button[data-lane='" + lane + "']");
    }
  }

  @Test
  void aChoiceShowsItsResultOnlyOnceItIsMadeAndCanBeUndone() {
    open(true, 1280, "light");
    move(BROKEN, 0, 1, 1);
    assertThat(browser.texts(BROKEN + ".scheduler-choices button"))
        .containsExactly("Alice try to commit (add a)", "<i>Bob has no next step");
    assertThat(browser.visible(".scheduler-ending")).isEmpty();

    move(BROKEN, 1, 0);
    assertThat(browser.texts(BROKEN + "li"))
        .containsExactly(
            "Alice load the table, and see v0",
            "<i>Bob load the table, and see v0",
            "<i>Bob commit v1 (add b)",
            "Alice try to commit (add a), and lose the race");
    assertThat(browser.texts(BROKEN + "[role=status]"))
        .containsExactly(WRONG + " You have seen 1 of 6 schedules.");

    click(BROKEN + ".scheduler-undo");
    assertThat(browser.visible(BROKEN + "li")).hasSize(3);
    assertThat(browser.visible(".scheduler-ending")).isEmpty();
    click(BROKEN + ".scheduler-restart");
    assertThat(browser.visible("main .scheduler li")).isEmpty();
  }

  @Test
  void theSameMovesDoNotBreakTheFixedJob() {
    open(true, 1280, "light");
    move(FIXED, 0, 1, 1, 0, 0, 0);
    assertThat(browser.texts(".scheduler-ending")).containsExactly("The invariant holds.");
    click(FIXED + ".scheduler-reveal");
    assertThat(browser.texts(".scheduler-ending"))
        .containsExactly("There is none. The invariant holds in the 6 recorded schedules.");
  }

  @Test
  void theKeyboardKeepsItsPlace() {
    open(true, 1280, "light");
    browser.find(BROKEN + "button").sendKeys(Keys.ENTER);
    new Actions(browser.driver()).sendKeys(Keys.SPACE, Keys.TAB, Keys.ENTER, Keys.ENTER).perform();
    assertThat(browser.texts(BROKEN + "li b"))
        .containsExactly("Alice", "Alice", "<i>Bob", "<i>Bob");
    assertThat(browser.texts(".scheduler-ending")).containsExactly("The invariant holds.");
    new Actions(browser.driver()).sendKeys(Keys.TAB, Keys.ENTER).perform();
    assertThat(browser.visible(BROKEN + "li")).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"1280, light", "390, dark"})
  void theSimplestFailingScheduleFitsAndHasNoSeriousBarrier(int width, String colours) {
    open(true, width, colours);
    click(BROKEN + ".scheduler-reveal");
    assertThat(browser.texts(BROKEN + "li b"))
        .containsExactly("Alice", "<i>Bob", "<i>Bob", "Alice");
    assertThat(browser.texts(".scheduler-ending")).containsExactly(WRONG);
    assertThat(
            browser
                .driver()
                .executeScript(
                    "const page = document.documentElement; return page.scrollWidth - page.clientWidth"))
        .isEqualTo(0L);
    assertThat(browser.barriers()).isEmpty();
  }

  @Test
  void withoutJavaScriptEachChoiceIsAFold() {
    open(false, 390, "light");
    String fold = BROKEN + ".scheduler-tree";
    for (int lane : new int[] {0, 1, 0, 1}) {
      assertThat(browser.visible(".scheduler-ending")).isEmpty();
      fold += " > [data-lane='" + lane + "']";
      click(fold + " > summary");
    }
    assertThat(browser.texts(".scheduler-ending")).containsExactly(WRONG);
    click(BROKEN + ".scheduler-failing > summary");
    assertThat(browser.visible(BROKEN + "li")).hasSize(4);
  }

  @Test
  void aTerminalListsTheOrdersByVerdict() {
    workbook
        .run("run", "race")
        .exits(0)
        .prints("Wrong: A <u>column</u> is missing. (4 of 6)")
        .prints("The invariant holds. (6 of 6)");
  }
}
