package dev.tickmark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Data flows one way, from a clock to a report, and the packages depend on each other likewise. */
class LayeringTest {
  /** A package may use only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "text",
          "platform",
          "perthread",
          "clock",
          "counter",
          "trace",
          "region",
          "recording",
          "micrometer",
          "export",
          "agent",
          "cli",
          "launcher");

  private static final List<String> LIBRARY = LAYERS.subList(0, LAYERS.indexOf("export"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.tickmark");

  @Test
  void everyClassBelongsToALayer() {
    classes().should().resideInAnyPackage(packages(LAYERS)).check(PRODUCT);
  }

  @ParameterizedTest
  @FieldSource("LAYERS")
  void aLayerUsesNoLaterLayer(String layer) {
    List<String> later = LAYERS.subList(LAYERS.indexOf(layer) + 1, LAYERS.size());
    noClasses()
        .that()
        .resideInAnyPackage(packages(List.of(layer)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(later))
        .allowEmptyShould(true)
        .check(PRODUCT);
  }

  @Test
  void onlyThePlatformTouchesJna() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.tickmark.platform..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.sun.jna..")
        .check(PRODUCT);
  }

  @Test
  void theLibraryUsesNothingThatOnlyTickmarkJarBundles() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(LIBRARY))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.objectweb..", "picocli..", "com.fasterxml..", "ch.qos..", "io.prometheus..")
        .allowEmptyShould(true)
        .check(PRODUCT);
  }

  @Test
  void theLauncherUsesTheJdkAlone() {
    classes()
        .that()
        .resideInAPackage("dev.tickmark.launcher")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.tickmark.launcher", "java..", "org.jspecify.annotations")
        .check(PRODUCT);
  }

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> "dev.tickmark." + layer + "..").toArray(String[]::new);
  }
}
