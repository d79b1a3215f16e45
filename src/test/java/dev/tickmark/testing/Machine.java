package dev.tickmark.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tickmark.clock.Cycles;
import java.nio.file.Path;

/** What tests of the clock and of regions need from the machine that they run on. */
public final class Machine {
  private Machine() {}

  /** Skips the test where the product rightly refuses the CPU's counter. */
  public static void requireTrustedCounter() {
    Tools.requireShim();
    String reason = Cycles.info().fallbackReason().orElse("");
    assumeTrue(!reason.contains("CPU"), "This test needs a counter to trust, but " + reason);
  }

  /** Returns a JDK of version 25 or later: the one running, else {@code JDK25_HOME}. */
  public static Path jdk25() {
    String home =
        Runtime.version().feature() >= 25
            ? System.getProperty("java.home")
            : System.getenv("JDK25_HOME");
    Tools.require(home != null, "JDK 25, named by JDK25_HOME");
    return Path.of(home);
  }

  /** Runs a class with the library and Logback, which prints warnings on standard error. */
  public static Jvm withLogging(Class<?> main) {
    return Jvm.withLibrary(
        main,
        Artifacts.locationOf(ch.qos.logback.classic.Logger.class),
        Artifacts.locationOf(ch.qos.logback.core.Appender.class));
  }
}
