package dev.tickmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the jars hold, and what they must not. */
class PackagingIT {
  private static final String NOT_LIBRARY =
      ".*dev/tickmark/((agent|cli|export|launcher)/|recording/read/|region/MethodProbes).*";

  @Test
  void theLibraryJarHoldsTheLibraryAlone() throws IOException {
    assertThat(filesIn(Artifacts.libraryJar()))
        .contains("dev/tickmark/clock/Cycles.class", "dev/tickmark/region/Region.class")
        .allMatch(
            name -> name.matches("dev/tickmark/.*|module-info.class|META-INF/(MANIFEST|maven/).*"))
        .noneMatch(name -> name.matches(NOT_LIBRARY));
  }

  @Test
  void theLibraryIsAModuleThatHidesItsMachinery() {
    ModuleDescriptor module =
        ModuleFinder.of(Artifacts.libraryJar()).find("dev.tickmark").orElseThrow().descriptor();

    assertThat(module.exports())
        .filteredOn(export -> !export.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .contains("dev.tickmark.clock", "dev.tickmark.region", "dev.tickmark.recording")
        .doesNotContain("dev.tickmark.platform", "dev.tickmark.perthread");
  }

  @Test
  void sourcesAndJavadocMatchTheLibrary() throws IOException {
    String stem = "tickmark-" + Artifacts.version();

    assertThat(filesIn(Artifacts.packaged(stem + "-sources.jar")))
        .contains("dev/tickmark/clock/Cycles.java")
        .noneMatch(name -> name.matches(NOT_LIBRARY));
    assertThat(filesIn(Artifacts.packaged(stem + "-javadoc.jar")))
        .anyMatch(name -> name.endsWith("dev/tickmark/clock/Cycles.html"))
        .noneMatch(name -> name.matches(NOT_LIBRARY) || name.contains("/platform/"));
  }

  @Test
  void tickmarkJarShowsAnApplicationNothingButTheLauncher() throws IOException {
    assertThat(filesIn(Artifacts.tickmarkJar()))
        .filteredOn(name -> !name.startsWith("TICKMARK-INF/"))
        .contains("dev/tickmark/launcher/Launcher.class")
        .allMatch(name -> name.matches("dev/tickmark/launcher/[^/]+|META-INF/MANIFEST.MF"));
  }

  @Test
  void tickmarkJarIsAnAgentAndAProgram() throws IOException {
    try (var jar = new JarFile(Artifacts.tickmarkJar().toFile())) {
      Attributes manifest = jar.getManifest().getMainAttributes();

      assertThat(List.of("Main-Class", "Premain-Class", "Agent-Class"))
          .map(manifest::getValue)
          .containsOnly("dev.tickmark.launcher.Launcher");
      assertThat(manifest.getValue("Can-Retransform-Classes")).isEqualTo("true");
      assertThat(manifest.getValue("Enable-Native-Access")).isEqualTo("ALL-UNNAMED");
      assertThat(manifest.getValue("Implementation-Version")).isEqualTo(Artifacts.version());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "asm",
        "HdrHistogram",
        "jackson-core",
        "jackson-jr-objects",
        "jna",
        "logback",
        "picocli",
        "prometheus-metrics-exposition-formats",
        "prometheus-metrics-model",
        "slf4j-api",
        "uplot"
      })
  void tickmarkJarKeepsTheLicenceOf(String library) throws IOException {
    assertThat(filesIn(Artifacts.tickmarkJar()))
        .anyMatch(name -> name.matches("TICKMARK-INF/licenses/" + library + "/.*LICENSE.*"));
  }

  @Test
  void bothJarsCarryTheShimIfAndOnlyIfItWasBuilt() throws IOException {
    String shim = Tools.shimResource();

    assertThat(filesIn(Artifacts.libraryJar()).contains(shim))
        .isEqualTo(filesIn(Artifacts.tickmarkJar()).contains("TICKMARK-INF/" + shim))
        .isEqualTo(Tools.shimWasBuilt());
  }

  @Test
  void theShimNeedsNoOtherLibraryAndNoExecutableStack() {
    Tools.requireShim();
    String readelf = Tools.require("readelf").toString();
    String shim = Artifacts.packaged("classes/" + Tools.shimResource()).toString();

    assertThat(Tools.run(readelf, "--wide", "--dynamic", "--segments", shim).succeeded().stdout())
        .doesNotContain("NEEDED")
        .containsPattern("GNU_STACK .* RW +0x");
  }

  private static List<String> filesIn(Path path) throws IOException {
    try (var jar = new JarFile(path.toFile())) {
      return jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName).toList();
    }
  }
}
