package workbook;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.cli.Main;
import workbook.kit.Scratch;
import workbook.races.Explorer;

class ArchitectureTest {
  /** A group may use only those after it. Maven holds the order of the modules. */
  private static final List<String> GROUPS =
      List.of("cli", "study", "publish", "teach", "catalog", "render", "run", "course", "base");

  private static final JavaClasses APP = classesOf(Main.class);
  private static final JavaClasses PRODUCT =
      classesOf(Main.class, Answer.class, Scratch.class, Explorer.class);

  private static JavaClasses classesOf(Class<?>... onePerModule) {
    return new ClassFileImporter()
        .importUrls(
            Stream.of(onePerModule)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toList());
  }

  private static String[] packages(List<String> groups) {
    return groups.stream().map(group -> "workbook." + group + "..").toArray(String[]::new);
  }

  @Test
  void everyClassOfTheAppIsInAGroup() {
    classes().should().resideInAnyPackage(packages(GROUPS)).check(APP);
  }

  @Test
  void aGroupUsesOnlyThoseBelowIt() {
    for (int i = 1; i < GROUPS.size(); i++) {
      noClasses()
          .that()
          .resideInAPackage("workbook." + GROUPS.get(i) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(GROUPS.subList(0, i)))
          .check(APP);
    }
  }

  @Test
  void packagesHaveNoCycles() {
    // The explorer's public types and its engine are one unit, so that users import one package.
    slices()
        .matching("workbook.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            resideInAPackage("workbook.races"), resideInAPackage("workbook.races.engine"))
        .check(PRODUCT);
  }

  @Test
  void noClassNameIsUsedTwice() {
    assertThat(
            PRODUCT.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void noClassSlipsIntoIcebergsPackages() {
    classes().should().resideInAPackage("workbook..").check(PRODUCT);
  }

  @Test
  void staticFieldsAreFinal() {
    fields().that().areStatic().should().beFinal().check(PRODUCT);
  }
}
