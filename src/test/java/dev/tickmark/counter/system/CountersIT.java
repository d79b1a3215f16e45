package dev.tickmark.counter.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ch.qos.logback.core.Appender;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CountersIT {
  @TempDir Path folder;

  private final Jvm jvm =
      Jvm.withLibrary(
          Scenarios.class,
          Artifacts.locationOf(ch.qos.logback.classic.Logger.class),
          Artifacts.locationOf(Appender.class));

  @Test
  void cpuTimeIsTheKernelsWithMoreThreadsThanCores() {
    Work.requirePerf();
    int threads = Math.min(64, 3 * Runtime.getRuntime().availableProcessors());
    Map<String, Long> figures = assertAccurate(jvm.run("mixed", "" + threads, "10000"));
    assertThat(figures.get("watched")).isPositive();
  }

  @Test
  void cpuTimeIsTheKernelsWithoutPrivilege() throws IOException {
    Work.requirePerf();
    assertThat(assertAccurate(unprivileged("true", "mixed", "6", "10000")).get("watched"))
        .isPositive();
  }

  @Test
  void cpuTimeIsTheKernelsPastTheLockedMemoryLimit() throws IOException {
    Work.requirePerf();
    long pages =
        Long.parseLong(Files.readAllLines(Path.of("/proc/sys/kernel/perf_event_mlock_kb")).get(0))
            / 4;
    long threads = Math.min(1024, pages * Runtime.getRuntime().availableProcessors()) + 50;
    Map<String, Long> figures =
        assertAccurate(unprivileged("ulimit -l 0", "mixed", "" + threads, "100"));
    assertThat(figures.get("watched")).isPositive();
  }

  @Test
  void wherePerfIsDeniedOneMessageSaysSoAndCpuTimeGoesOn() throws Exception {
    Work.requirePerf();
    Path source = Path.of(getClass().getResource("without_perf.c").toURI());
    String wrapper = folder.resolve("without_perf").toString();
    Tools.run(Tools.require("cc").toString(), "-o", wrapper, source.toString()).succeeded();
    Outcome outcome = jvm.under(wrapper).run("denied");
    assertThat(assertAccurate(outcome))
        .containsEntry("unavailable", 2L)
        .containsEntry("watched", 0L);
    assertThat(outcome.stderr().lines().filter(line -> line.contains("EPERM")))
        .singleElement()
        .asString()
        .contains("CAP_PERFMON");
  }

  @Test
  void shortThreadsGiveBackTheirDescriptorsAndMappings() {
    Work.requirePerf();
    Map<String, Long> figures =
        figures(jvm.under("sh", "-c", "ulimit -n 256 && exec \"$@\"", "sh").run("churn"));
    assertThat(figures.get("measured")).isEqualTo(5000);
    assertThat(figures.get("mostDescriptors")).isBetween(1L, 32L);
    assertThat(figures.get("mostMappings")).isBetween(2L, 1030L);
  }

  @Test
  void virtualThreadsCountExactlyAndNeverSeeTheirCarriersFigures() {
    assumeTrue(Runtime.version().feature() >= 21, "This test needs Java 21");
    assertThat(figures(jvm.options("-Xmx128m").run("virtual")))
        .isEqualTo(Map.of("unavailable", 4L, "clock", -1L, "explained", 3L, "count", 1_000_000L));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 64})
  void tooManyNamesKeepToTheCapAndLoseNoCount(int megabytes) {
    Outcome outcome = jvm.options("-Dtickmark.memory=" + megabytes + "m").run("names");
    Map<String, Long> figures = figures(outcome);
    assertThat(figures.get("total")).isEqualTo(1_000_000);
    assertThat(figures.get("names")).isBetween(1000L, 65_536L);
    assertThat(figures.get("usedBytes")).isLessThan(megabytes * (1L << 20));
    assertThat(outcome.stderr()).containsOnlyOnce("No room for more counters");
  }

  /** Runs as an ordinary user, from copies that such a user can read. */
  private Outcome unprivileged(String setUp, String... arguments) throws IOException {
    List<String> copy = new ArrayList<>(List.of("cp", "-r", Artifacts.testClasses().toString()));
    Artifacts.libraryWithDependencies().forEach(jar -> copy.add(jar.toString()));
    copy.add(folder.toString());
    Tools.run(copy.toArray(String[]::new)).succeeded();
    Tools.run("chmod", "-R", "a+rX", folder.toString()).succeeded();
    List<String> prefix = new ArrayList<>(List.of("sh", "-c", setUp + " && exec \"$@\"", "sh"));
    if (Files.getAttribute(folder, "unix:uid").equals(0)) {
      prefix.addAll(
          List.of(
              Tools.require("setpriv").toString(),
              "--reuid=65534",
              "--regid=65534",
              "--clear-groups"));
    }
    return Jvm.launching("-cp", "test-classes:*", Scenarios.class.getName())
        .under(prefix.toArray(String[]::new))
        .in(folder)
        .run(arguments);
  }

  private static Map<String, Long> assertAccurate(Outcome outcome) {
    Map<String, Long> figures = figures(outcome);
    assertThat(figures.get("cpu")).isCloseTo(figures.get("kernelCpu"), withinPercentage(2));
    // The kernel's count also holds any switch just before the first call or after the last.
    assertThat(figures.get("switches"))
        .isBetween(figures.get("kernelSwitches") / 2, figures.get("kernelSwitches"));
    assertThat(figures.get("missedSleeps")).isZero();
    return figures;
  }

  private static Map<String, Long> figures(Outcome outcome) {
    return outcome
        .succeeded()
        .stdout()
        .lines()
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> Long.valueOf(pair[1])));
  }
}
