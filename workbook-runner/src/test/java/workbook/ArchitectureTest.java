package workbook;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import workbook.cli.Main;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void packagesHaveNoCycles() {
    slices().matching("workbook.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theWorkerNeedsNothingOfTheRunner() {
    String[] worker = {
      "workbook.kit..",
      "workbook.observe..",
      "workbook.probe..",
      "workbook.rest..",
      "workbook.wire..",
      "workbook.worker.."
    };
    noClasses()
        .that()
        .resideInAnyPackage(worker)
        .should()
        .dependOnClassesThat(resideInAPackage("workbook..").and(resideOutsideOfPackages(worker)))
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "picocli..", "org.junit..", "org.assertj..", "org.jline..", "com.github.difflib..")
        .check(PRODUCT);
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
