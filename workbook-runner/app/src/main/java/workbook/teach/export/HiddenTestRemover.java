package workbook.teach.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import workbook.course.Source;
import workbook.run.checkers.InMemoryJavaSource;

/** Cuts hidden tests from a checker, with the private members and imports that only they use. */
final class HiddenTestRemover {
  static final String TAG = "hidden";

  private final Trees trees;
  private final Set<Tree> tagged = new HashSet<>();
  private final Map<Element, Tree> helpers = new HashMap<>();
  private final List<Use> uses = new ArrayList<>();

  /**
   * A name in the code. A string has no element, and may name a helper to {@code @MethodSource}.
   */
  private record Use(TreePath path, String name, @Nullable Element element) {
    boolean isOf(Element helper) {
      return element == null ? helper.getSimpleName().contentEquals(name) : helper.equals(element);
    }

    boolean isIn(Set<Tree> members) {
      return StreamSupport.stream(path.spliterator(), false).anyMatch(members::contains);
    }
  }

  private HiddenTestRemover(Trees trees) {
    this.trees = trees;
  }

  /** The files must compile. One with no class left in it is left out. */
  static List<Source> cutFrom(List<Source> sources, List<Path> classPath) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  new StringWriter(),
                  files,
                  null,
                  List.of("-proc:none"),
                  null,
                  sources.stream().map(InMemoryJavaSource::new).toList());
      List<CompilationUnitTree> units = new ArrayList<>();
      task.parse().forEach(units::add);
      task.analyze();

      HiddenTestRemover hidden = new HiddenTestRemover(Trees.instance(task));
      units.forEach(unit -> hidden.new MemberScanner().scan(unit, null));
      Set<Tree> gone = hidden.withTheirHelpers();
      return IntStream.range(0, units.size())
          .filter(i -> !gone.containsAll(units.get(i).getTypeDecls()))
          .mapToObj(i -> hidden.without(gone, units.get(i), sources.get(i)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes all that the hidden tests reach, then gives back all that other code reaches. */
  private Set<Tree> withTheirHelpers() {
    Set<Tree> gone = new HashSet<>(tagged);
    for (boolean changed = true; changed; ) {
      changed = gone.addAll(helpersUsed(use -> use.isIn(gone)));
    }
    for (boolean changed = true; changed; ) {
      changed = gone.removeAll(helpersUsed(use -> !use.isIn(gone)));
    }
    return gone;
  }

  private Set<Tree> helpersUsed(Predicate<Use> where) {
    List<Use> chosen = uses.stream().filter(where).toList();
    return helpers.entrySet().stream()
        .filter(helper -> chosen.stream().anyMatch(use -> use.isOf(helper.getKey())))
        .map(Map.Entry::getValue)
        .collect(Collectors.toSet());
  }

  private Source without(Set<Tree> gone, CompilationUnitTree unit, Source source) {
    SourcePositions positions = trees.getSourcePositions();
    JavaSourceCutter cutter = new JavaSourceCutter(source.text());
    for (Tree member : gone) {
      if (TreePath.getPath(unit, member) != null) {
        cutter.cutWithComments(
            (int) positions.getStartPosition(unit, member),
            (int) positions.getEndPosition(unit, member));
      }
    }
    for (ImportTree line : unit.getImports()) {
      String name = line.getQualifiedIdentifier().toString().replaceFirst(".*\\.", "");
      List<Use> here =
          uses.stream()
              .filter(
                  use -> use.path().getCompilationUnit().equals(unit) && use.name().equals(name))
              .filter(use -> use.path().getLeaf() instanceof IdentifierTree)
              .toList();
      if (!here.isEmpty() && here.stream().allMatch(use -> use.isIn(gone))) {
        cutter.cut(
            (int) positions.getStartPosition(unit, line),
            (int) positions.getEndPosition(unit, line));
      }
    }
    return new Source(source.name(), cutter.rest());
  }

  /** As in JUnit, the tag may also come through an annotation of the author's own. */
  private static boolean isTagged(Element element, Set<Element> seen) {
    return seen.add(element)
        && (Stream.of(element.getAnnotationsByType(Tag.class))
                .anyMatch(tag -> tag.value().strip().equals(TAG))
            || element.getAnnotationMirrors().stream()
                .anyMatch(mirror -> isTagged(mirror.getAnnotationType().asElement(), seen)));
  }

  /** Finds the tagged members, the private ones, and every use of a name. */
  private final class MemberScanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
      if (tree == null || tree instanceof ImportTree) {
        return null;
      }
      TreePath path = new TreePath(getCurrentPath(), tree);
      if (tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree) {
        declared(path, requireNonNull(trees.getElement(path)));
      } else if (tree instanceof LiteralTree literal && literal.getValue() instanceof String text) {
        uses.add(new Use(path, text, null));
      } else if (tree instanceof IdentifierTree
          || tree instanceof MemberSelectTree
          || tree instanceof MemberReferenceTree) {
        Element element = trees.getElement(path);
        if (element != null) {
          uses.add(new Use(path, element.getSimpleName().toString(), element));
        }
      }
      return super.scan(tree, null);
    }

    private void declared(TreePath path, Element element) {
      if (isTagged(element, new HashSet<>())) {
        tagged.add(path.getLeaf());
      } else if (element.getModifiers().contains(Modifier.PRIVATE)
          && element.getKind() != ElementKind.CONSTRUCTOR
          && (element.getKind() != ElementKind.FIELD || isPlainField(path, element))) {
        helpers.put(element, path.getLeaf());
      }
    }

    /** Not a record's component, one that JUnit acts on, or one of several in {@code int a, b;}. */
    private boolean isPlainField(TreePath path, Element field) {
      ClassTree owner = (ClassTree) path.getParentPath().getLeaf();
      SourcePositions positions = trees.getSourcePositions();
      long start = positions.getStartPosition(path.getCompilationUnit(), path.getLeaf());
      return owner.getKind() != Tree.Kind.RECORD
          && field.getAnnotationMirrors().isEmpty()
          && owner.getMembers().stream()
                  .filter(
                      other ->
                          positions.getStartPosition(path.getCompilationUnit(), other) == start)
                  .count()
              == 1;
    }
  }
}
