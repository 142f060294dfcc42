package workbook.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import workbook.observe.TableState;
import workbook.transcript.Subject;

/** A picture as HTML: its drawings, and the means to move between them. */
final class Figure {
  private final String id;
  private final String title;

  private Figure(String id, String title) {
    this.id = id;
    this.title = title;
  }

  static Markup of(String id, String title, Subject subject) {
    Figure figure = new Figure(id, title);
    if (subject instanceof Subject.Tree tree) {
      return figure.tree(tree.steps());
    } else if (subject instanceof Subject.Matrix matrix) {
      return figure.matrix(matrix);
    }
    return new Markup("div", "drawing").add(figure.scrolling(figure.single(subject)));
  }

  private Markup single(Subject subject) {
    if (subject instanceof Subject.History history) {
      return HistoryPicture.svg(id, title, history.state());
    } else if (subject instanceof Subject.Plan scan) {
      return TreePicture.svg(id, title, scan.plan());
    }
    return RacePicture.svg(id, title, ((Subject.Race) subject).events());
  }

  /** What is too wide scrolls, since its text would be too small if it shrank. */
  private Markup scrolling(Markup content) {
    return new Markup("div", "drawing-scroll")
        .set("tabindex", 0)
        .set("role", "group")
        .set("aria-label", title)
        .add(content);
  }

  private Markup tree(List<Subject.Moment> steps) {
    Markup figure = new Markup("div", "drawing tree");
    if (steps.size() > 1) {
      figure.add(
          new Markup("div", "tree-controls")
              .set("hidden", "")
              .add(button("tree-earlier", "← Earlier"))
              .add(button("tree-later", "Later →"))
              .add(new Markup("span", "tree-status").set("aria-live", "polite")));
    }
    for (int i = 0; i < steps.size(); i++) {
      Subject.Moment step = steps.get(i);
      boolean latest = i == steps.size() - 1;
      // A step's title is AsciiDoc, of which it uses little but code.
      String name =
          step.step().equals("intro")
              ? "the introduction"
              : "“" + step.title().replaceAll("`\\+?|\\+`", "") + "”";
      TableState previous = i == 0 ? null : steps.get(i - 1).state();
      String drawn = latest ? title : step.state().table() + " after " + name;
      Markup frame =
          new Markup("div", "tree-frame")
              .add(new Markup("div", "drawing-caption").text("After " + name))
              .add(scrolling(TreePicture.svg(id + "_" + (i + 1), drawn, previous, step.state())));
      figure.add(latest ? frame : frame.set("hidden", ""));
    }
    return figure;
  }

  private static Markup button(String classes, String words) {
    return new Markup("button", classes).set("type", "button").text(words);
  }

  private Markup matrix(Subject.Matrix matrix) {
    Markup header = new Markup("tr").add(new Markup("td"));
    matrix.columns().forEach(name -> header.add(new Markup("th").set("scope", "col").text(name)));
    Markup body = new Markup("tbody");
    List<Markup> races = new ArrayList<>();
    for (String row : matrix.rows()) {
      Markup line = new Markup("tr").add(new Markup("th").set("scope", "row").text(row));
      for (String column : matrix.columns()) {
        Markup place = new Markup("td");
        matrix.at(row, column).ifPresent(cell -> place.add(link(cell, races)));
        line.add(place);
      }
      body.add(line);
    }
    Markup table = new Markup("table").add(new Markup("thead").add(header)).add(body);
    Markup figure =
        new Markup("div", "drawing matrix")
            .add(scrolling(table))
            .add(
                new Markup("div", "drawing-caption matrix-hint")
                    .text("Choose a cell to see its race."));
    races.forEach(figure::add);
    return figure;
  }

  /** The link in a cell. The race that it leads to is added to the others. */
  private Markup link(Subject.Matrix.Cell cell, List<Markup> races) {
    String anchor = id + "_" + (races.size() + 1);
    String name = cell.row() + ", then " + cell.column() + ": " + cell.result();
    races.add(
        new Markup("div", "matrix-race")
            .set("id", anchor)
            .add(new Markup("div", "drawing-caption").text(name))
            .add(scrolling(RacePicture.svg(anchor, name, cell.events()))));
    String tone =
        switch (cell.result().toLowerCase(Locale.ROOT)) {
          case "ok" -> "result-good";
          case "wrong" -> "result-bad";
          default -> "result-other";
        };
    return new Markup("a", tone)
        .set("href", "#" + anchor)
        .set("aria-label", name)
        .text(cell.result());
  }
}
