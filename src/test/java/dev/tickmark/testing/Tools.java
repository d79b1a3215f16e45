package dev.tickmark.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a test needs from outside the project. Where it is missing, a user sees the test skipped
 * with the reason. With {@code CI=true} the test fails, so that coverage cannot lapse unnoticed.
 */
public final class Tools {
  private Tools() {}

  /** Returns the path of a program on the {@code PATH}, or stops the test. */
  public static Path require(String program) {
    Optional<Path> found =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv().getOrDefault("PATH", ""))
            .map(folder -> Path.of(folder, program))
            .filter(Files::isExecutable)
            .findFirst();
    require(found.isPresent(), program + " on the PATH");
    return found.orElseThrow();
  }

  /** Stops the test unless what it needs is available. */
  public static void require(boolean available, String what) {
    String reason = "This test needs " + what;
    if (!available && Boolean.parseBoolean(System.getenv("CI"))) {
      throw new AssertionError(reason + ", and CI must provide it");
    }
    assumeTrue(available, reason);
  }

  /** Stops the test unless the build had a C compiler and made the shim. */
  public static void requireShim() {
    require(shimWasBuilt(), "the native shim, which is built on Linux with a C compiler");
  }

  /** Returns whether the build made a shim for this machine. */
  public static boolean shimWasBuilt() {
    return Tools.class.getClassLoader().getResource(shimResource()) != null;
  }

  /** Returns the name that this machine's shim has as a resource. */
  public static String shimResource() {
    String architecture = System.getProperty("os.arch").replace("amd64", "x86_64");
    return "dev/tickmark/platform/linux-" + architecture + "/libtickmark.so";
  }

  /** Runs a program to its end, with empty standard input. */
  public static Outcome run(String... command) {
    return run(new ProcessBuilder(command));
  }

  /** Runs a program that needs its own environment or working directory. */
  public static Outcome run(ProcessBuilder builder) {
    try (Child child = Child.start(builder, Duration.ofMinutes(2))) {
      child.closeInput();
      return child.awaitExit();
    }
  }

  /** Returns a folder that {@code .ci/tools} fills, or stops the test. */
  public static Path fetched(String name) {
    String cache =
        System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
    Path folder = Path.of(cache, "tickmark", name);
    require(Files.isDirectory(folder), folder + ", which .ci/tools fetches");
    return folder;
  }

  /**
   * Runs a script of the tests' with Node, where it finds the npm packages, and returns its JSON.
   */
  public static Json node(String script, String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                require("node").toString(),
                Artifacts.testClasses().resolve("node/" + script).toString()));
    command.addAll(List.of(arguments));
    return Json.parse(
        run(new ProcessBuilder(command).directory(fetched("npm").toFile())).succeeded().stdout());
  }
}
