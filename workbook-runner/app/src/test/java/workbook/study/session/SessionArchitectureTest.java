package workbook.study.session;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import workbook.base.Console;

class SessionArchitectureTest {
  private static final JavaClasses SESSION =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackagesOf(LessonSession.class);

  @Test
  void theSessionKnowsNoTerminal() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("workbook.study.terminal..", "workbook.render.text..", "org.jline..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Console.class, java.io.Console.class)
        .orShould(ACCESS_STANDARD_STREAMS)
        .check(SESSION);
  }
}
