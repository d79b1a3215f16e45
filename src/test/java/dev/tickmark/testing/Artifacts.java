package dev.tickmark.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;

/** Where the build puts things. The jars exist only once packaged, so only an IT may ask. */
public final class Artifacts {
  private Artifacts() {}

  /** Returns the version being built. */
  public static String version() {
    String version = System.getProperty("project.version");
    assertThat(version).as("the property project.version, which `mvn verify` sets").isNotNull();
    return version;
  }

  /** Returns the library jar. */
  public static Path libraryJar() {
    return packaged("tickmark-" + version() + ".jar");
  }

  /** Returns the library jar and the jars that a user inherits with it. */
  public static List<Path> libraryWithDependencies() {
    return List.of(
        libraryJar(),
        packaged("lib/jna.jar"),
        packaged("lib/slf4j-api.jar"),
        packaged("lib/HdrHistogram.jar"));
  }

  /** Returns those jars as a class path or a module path. */
  public static String libraryPath() {
    return libraryWithDependencies().stream()
        .map(Path::toString)
        .collect(joining(File.pathSeparator));
  }

  /** Returns the self-contained agent and command line. */
  public static Path tickmarkJar() {
    return packaged("tickmark.jar");
  }

  /** Returns the folder of compiled tests. */
  public static Path testClasses() {
    return locationOf(Artifacts.class);
  }

  /** Returns the jar or folder that a class came from, to put on a forked JVM's class path. */
  public static Path locationOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(type + " does not come from a file", e);
    }
  }

  /** Returns a file under {@code target}, which must exist. */
  public static Path packaged(String name) {
    Path file = testClasses().resolveSibling(name);
    assertThat(file).as("a product of `mvn package`").exists();
    return file;
  }
}
