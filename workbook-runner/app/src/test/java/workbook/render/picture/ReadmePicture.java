package workbook.render.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import workbook.base.FolderListing;
import workbook.course.Block;
import workbook.course.Course;
import workbook.course.Script;
import workbook.course.Source;
import workbook.record.Json;
import workbook.run.transcript.PictureContent;
import workbook.run.transcript.Transcript;
import workbook.testing.Workbook;

/** The picture in the README, which is the first tree of a real lesson. */
public final class ReadmePicture {
  private static final String LESSON = "time-travel";
  private static final String FILE = "site/metadata-tree.svg";

  /** A README has no theme to take these from. */
  private static final String COLOURS =
      "svg { --bg: #fff; --fg: #1d2630; --muted: #535f6d; --accent: #0b5cad; --good: #1a6f3a;"
          + " --bad: #b3261e; --panel: #f3f5f8; }\n";

  private ReadmePicture() {}

  /** The {@code cache} is that of a run which verified the real course. */
  public static void assertAsDrawnFrom(Path cache) throws IOException {
    Path stored =
        FolderListing.children(cache.resolve("transcripts")).stream()
            .filter(file -> FolderListing.name(file).matches(LESSON + "-\\p{XDigit}+\\.json"))
            .findFirst()
            .orElseThrow();
    String drawn = draw(Json.read(Files.readString(stored), Transcript.class));
    Path fresh = Workbook.CHECKOUT.resolve("workbook-runner/target/metadata-tree.svg");
    Files.writeString(fresh, drawn);
    assertThat(Files.readString(Workbook.CHECKOUT.resolve(FILE)))
        .withFailMessage(
            "%s is not what the lesson %s draws now. Look at %s, and copy it over that file.",
            FILE, LESSON, fresh)
        .isEqualTo(drawn);
  }

  private static String draw(Transcript run) {
    Script script =
        Course.load(Workbook.CHECKOUT).lessons().stream()
            .filter(lesson -> lesson.id().equals(LESSON))
            .findFirst()
            .orElseThrow()
            .script(Source.DEFAULT_MAX_BYTES);
    for (Script.Step step : script.steps()) {
      for (Block block : step.blocks()) {
        if (block instanceof Block.Picture picture
            && PictureContent.of(script, step, picture, run) instanceof PictureContent.Tree tree) {
          return alone(picture.attribute("title").orElseThrow(), tree.steps());
        }
      }
    }
    throw new AssertionError("The README shows a tree of " + LESSON + ", which has none.");
  }

  private static String alone(String title, List<PictureContent.TableAfterStep> steps) {
    int last = steps.size() - 1;
    MarkupElement svg =
        TreePicture.svg("tree", title, steps.get(last - 1).state(), steps.get(last).state());
    String css = PictureRenderer.assets().get("pictures.css").split("/\\* The page around", 2)[0];
    String styleAndBackground =
        "<style>\n"
            + COLOURS
            + css
            + "</style>"
            + "<rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#fff\"/>";
    return svg.toString().replace("</desc>", "</desc>" + styleAndBackground).replace("><", ">\n<")
        + "\n";
  }
}
