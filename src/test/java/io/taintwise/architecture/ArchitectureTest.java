package io.taintwise.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.taintwise.engine.Evaluation;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter().importPath("target/classes/io/taintwise");

  /** A package may import only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "fact",
          "problem",
          "manifest",
          "rulebook",
          "engine",
          "simulation",
          "report",
          "analysis",
          "authoring",
          "service",
          "kube",
          "http",
          "cli");

  @Test
  void dataFlowsOneWay() {
    assertThat(CODE)
        .allSatisfy(each -> assertThat(LAYERS).contains(each.getPackageName().split("\\.", -1)[2]));
    for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
      noClasses()
          .that()
          .resideInAPackage(named(LAYERS.get(layer)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              LAYERS.stream().skip(layer + 1L).map(ArchitectureTest::named).toArray(String[]::new))
          .check(CODE);
    }
  }

  @Test
  void factsKnowNoFramework() {
    classes()
        .that()
        .resideInAPackage(named("fact"))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(named("fact"), "java..", "org.jspecify..")
        .check(CODE);
  }

  @Test
  void droolsStaysInItsTwoPackages() {
    noClasses()
        .that()
        .resideOutsideOfPackages(named("rulebook.compile"), named("engine.drools"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.drools..", "org.kie..")
        .check(CODE);
  }

  @Test
  void theEngineAndTheSimulationDoNoIo() {
    noClasses()
        .that()
        .resideInAnyPackage(named("engine"), named("simulation"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.nio.file..", "java.net..", "java.sql..")
        .check(CODE);
  }

  @Test
  void onlyASimulationSupposesFacts() {
    noClasses()
        .that()
        .resideOutsideOfPackage(named("simulation"))
        .and()
        .doNotBelongToAnyOf(Evaluation.class)
        .should()
        .callMethod(Evaluation.class, "supposing", Collection.class, Supplier.class)
        .orShould()
        .callMethod(Evaluation.class, "scheduler")
        .check(CODE);
  }

  private static String named(String layer) {
    return "io.taintwise." + layer + "..";
  }
}
