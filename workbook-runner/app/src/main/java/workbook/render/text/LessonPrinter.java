package workbook.render.text;

import static java.util.stream.Collectors.joining;

import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import workbook.base.Console;
import workbook.base.Console.Style;
import workbook.course.Block;
import workbook.run.transcript.PictureContent;

/** Prints the parts of a lesson, each followed by an empty line. */
public final class LessonPrinter {
  private static final int WIDEST_PROSE = 100;

  private final Console console;
  private final IntSupplier columns;

  public LessonPrinter(Console console, IntSupplier columns) {
    this.console = console;
    this.columns = columns;
  }

  /** For output that is not read in a known terminal. */
  public LessonPrinter(Console console) {
    this(console, () -> 80);
  }

  public Console console() {
    return console;
  }

  public void heading(String title) {
    String text = InlineMarkup.plain(title);
    print(
        console.paint(Style.STRONG, text)
            + "\n"
            + console.paint(Style.FAINT, "─".repeat(Math.min(width(), text.length()))));
  }

  public void prose(String asciidoc) {
    print(ProseFormatter.of(console, width(), asciidoc));
  }

  /** Text that is no AsciiDoc, wrapped after an indent. Its own line breaks stay. */
  public String wrapped(String text, int indent) {
    Pattern line = Pattern.compile("(?m)(.{1," + (width() - indent) + "}|\\S+)(?: +|$)\n?|\n");
    return line.matcher(text)
        .results()
        .map(found -> found.group().stripTrailing())
        .collect(joining("\n"))
        .indent(indent)
        .replaceAll("(?m) +$", "");
  }

  /** The workbook's own words. */
  public void say(String text) {
    print(wrapped(text, 0));
  }

  public void code(String source) {
    print(JavaHighlighter.of(console, Console.printable(source)).indent(2));
  }

  /** What a script printed, behind a bar that tells it apart from code and prose. */
  public void output(String text) {
    print(withMarginBar(text));
  }

  public String withMarginBar(String text) {
    return text.lines()
        .map(line -> console.paint(Style.GOOD, "│") + (line.isEmpty() ? "" : " " + line) + "\n")
        .collect(joining());
  }

  public void question(Block.Prediction prediction) {
    prose("*Predict:* " + prediction.question().asciidoc());
    InlineMarkup inline = new InlineMarkup(console);
    print(
        IntStream.range(0, prediction.options().size())
            .mapToObj(
                i ->
                    inline.wrap(
                        prediction.options().get(i).asciidoc(), "  " + letter(i) + ") ", width()))
            .collect(joining()));
  }

  /** The right option and why, after a verdict such as "Right." that may be empty. */
  public void explanation(Block.Prediction prediction, String verdict) {
    prose(
        "*"
            + (verdict + " The answer is " + letter(prediction.right())).strip()
            + ".* "
            + prediction.explanation().asciidoc());
  }

  public static char letter(int option) {
    return (char) ('a' + option);
  }

  public void question(Block.Reflection reflection) {
    prose("*In your own words:* " + reflection.question().asciidoc());
  }

  public void modelAnswer(Block.Reflection reflection) {
    prose("*A model answer:* " + reflection.modelAnswer().asciidoc());
  }

  public void picture(Block.Picture picture, PictureContent content) {
    picture.attribute("title").ifPresent(title -> prose("**" + title + "**"));
    print(Console.printable(content.text()).indent(2));
  }

  private void print(String text) {
    if (!text.isEmpty()) {
      console.out().println(text.stripTrailing() + "\n");
    }
  }

  private int width() {
    int known = columns.getAsInt();
    return Math.min(WIDEST_PROSE, known < 30 ? 80 : known) - 1;
  }
}
