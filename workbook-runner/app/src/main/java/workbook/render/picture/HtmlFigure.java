package workbook.render.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import workbook.record.TableState;
import workbook.run.transcript.PictureContent;

/** A picture as HTML: its drawings, and the means to move between them. */
final class HtmlFigure {
  private final String id;
  private final String title;

  private HtmlFigure(String id, String title) {
    this.id = id;
    this.title = title;
  }

  static MarkupElement of(String id, String title, PictureContent content) {
    HtmlFigure figure = new HtmlFigure(id, title);
    if (content instanceof PictureContent.Tree tree) {
      return figure.tree(tree.steps());
    } else if (content instanceof PictureContent.Matrix matrix) {
      return figure.matrix(matrix);
    } else if (content instanceof PictureContent.Schedules schedules) {
      return SchedulerFigure.of(title, schedules);
    }
    return new MarkupElement("div", "drawing").add(figure.scrolling(figure.single(content)));
  }

  private MarkupElement single(PictureContent content) {
    if (content instanceof PictureContent.History history) {
      return HistoryPicture.svg(id, title, history.state());
    } else if (content instanceof PictureContent.Plan scan) {
      return TreePicture.svg(id, title, scan.plan());
    }
    return RacePicture.svg(id, title, ((PictureContent.Race) content).events());
  }

  /** What is too wide scrolls, since its text would be too small if it shrank. */
  private MarkupElement scrolling(MarkupElement drawing) {
    return new MarkupElement("div", "drawing-scroll")
        .set("tabindex", 0)
        .set("role", "group")
        .set("aria-label", title)
        .add(drawing);
  }

  private MarkupElement tree(List<PictureContent.TableAfterStep> steps) {
    MarkupElement figure = new MarkupElement("div", "drawing tree");
    if (steps.size() > 1) {
      figure.add(
          new MarkupElement("div", "tree-controls")
              .set("hidden", "")
              .add(button("tree-earlier", "← Earlier"))
              .add(button("tree-later", "Later →"))
              .add(new MarkupElement("span", "tree-status").set("aria-live", "polite")));
    }
    for (int i = 0; i < steps.size(); i++) {
      PictureContent.TableAfterStep step = steps.get(i);
      boolean latest = i == steps.size() - 1;
      // A step's title is AsciiDoc, of which it uses little but code.
      String name =
          step.step().equals("intro")
              ? "the introduction"
              : "“" + step.title().replaceAll("`\\+?|\\+`", "") + "”";
      TableState previous = i == 0 ? null : steps.get(i - 1).state();
      String drawn = latest ? title : step.state().table() + " after " + name;
      MarkupElement frame =
          new MarkupElement("div", "tree-frame")
              .add(new MarkupElement("div", "drawing-caption").text("After " + name))
              .add(scrolling(TreePicture.svg(id + "_" + (i + 1), drawn, previous, step.state())));
      figure.add(latest ? frame : frame.set("hidden", ""));
    }
    return figure;
  }

  private static MarkupElement button(String classes, String words) {
    return new MarkupElement("button", classes).set("type", "button").text(words);
  }

  private MarkupElement matrix(PictureContent.Matrix matrix) {
    MarkupElement header = new MarkupElement("tr").add(new MarkupElement("td"));
    matrix
        .columns()
        .forEach(name -> header.add(new MarkupElement("th").set("scope", "col").text(name)));
    MarkupElement body = new MarkupElement("tbody");
    List<MarkupElement> races = new ArrayList<>();
    for (String row : matrix.rows()) {
      MarkupElement line =
          new MarkupElement("tr").add(new MarkupElement("th").set("scope", "row").text(row));
      for (String column : matrix.columns()) {
        MarkupElement place = new MarkupElement("td");
        matrix.at(row, column).ifPresent(cell -> place.add(link(cell, races)));
        line.add(place);
      }
      body.add(line);
    }
    MarkupElement table =
        new MarkupElement("table").add(new MarkupElement("thead").add(header)).add(body);
    MarkupElement figure =
        new MarkupElement("div", "drawing matrix")
            .add(scrolling(table))
            .add(
                new MarkupElement("div", "drawing-caption matrix-hint")
                    .text("Choose a cell to see its race."));
    races.forEach(figure::add);
    return figure;
  }

  /** The link in a cell. The race that it leads to is added to the others. */
  private MarkupElement link(PictureContent.Matrix.Cell cell, List<MarkupElement> races) {
    String anchor = id + "_" + (races.size() + 1);
    String name = cell.row() + ", then " + cell.column() + ": " + cell.result();
    races.add(
        new MarkupElement("div", "matrix-race")
            .set("id", anchor)
            .add(new MarkupElement("div", "drawing-caption").text(name))
            .add(scrolling(RacePicture.svg(anchor, name, cell.events()))));
    String resultClass =
        switch (cell.result().toLowerCase(Locale.ROOT)) {
          case "ok" -> "result-good";
          case "wrong" -> "result-bad";
          default -> "result-other";
        };
    return new MarkupElement("a", resultClass)
        .set("href", "#" + anchor)
        .set("aria-label", name)
        .text(cell.result());
  }
}
