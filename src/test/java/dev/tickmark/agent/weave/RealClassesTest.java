package dev.tickmark.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.testing.Artifacts;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Puts probes in every method of real programs, and has the JVM verify each class. */
class RealClassesTest {
  @Test
  void javacStillVerifies() throws Exception {
    assertAllVerify(
        FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/jdk.compiler"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "picocli.CommandLine",
        "com.sun.jna.Native",
        "org.HdrHistogram.Histogram",
        "com.fasterxml.jackson.core.JsonFactory",
        "ch.qos.logback.core.Appender"
      })
  void librariesStillVerify(String member) throws Exception {
    Class<?> type = Class.forName(member, false, getClass().getClassLoader());
    try (FileSystem jar = FileSystems.newFileSystem(Artifacts.locationOf(type))) {
      assertAllVerify(jar.getPath("/"));
    }
  }

  private static void assertAllVerify(Path root) throws IOException, ClassNotFoundException {
    Set<String> names;
    try (Stream<Path> files = Files.walk(root)) {
      names =
          files
              .map(file -> root.relativize(file).toString())
              .filter(file -> file.endsWith(".class") && !file.contains("-"))
              .map(file -> file.replaceAll("\\.class$", "").replace('/', '.'))
              .collect(Collectors.toSet());
    }
    RewritingLoader loader = new RewritingLoader(names::contains);
    int verified = 0;
    for (String name : names) {
      try {
        // HotSpot links a class, and so verifies it, before it lists its members.
        Class<?> type = loader.loadClass(name);
        verified += type.getDeclaredFields() != null && type.getClassLoader() == loader ? 1 : 0;
      } catch (NoClassDefFoundError | IllegalAccessError e) {
        // It needs an optional library, or a package that only its own module may use.
      }
    }
    assertThat(verified).isGreaterThan(names.size() * 9 / 10);
    assertThat(loader.failures).isEmpty();
  }
}
