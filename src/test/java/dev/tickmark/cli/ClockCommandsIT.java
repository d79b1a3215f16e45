package dev.tickmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Machine;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClockCommandsIT {
  /** A shim whose counter runs at 1 GHz, but is a millisecond behind on every 1000th read. */
  private static final String UNSTEADY_SHIM =
      """
      #include <stdint.h>
      #include <time.h>
      #define JNI(name) Java_dev_tickmark_platform_JniShim_##name(void)

      int32_t JNI(abiVersion) { return 2; }
      int32_t JNI(capabilities) { return 63; }
      int64_t JNI(cycles) {
        static _Thread_local int reads;
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        return now.tv_sec * 1000000000LL + now.tv_nsec - (++reads % 1000 ? 0 : 1000000);
      }
      """;

  @TempDir Path folder;

  @Test
  void selftestPassesAndItsFiguresAgree() throws IOException {
    Outcome outcome = Jvm.commandLine().run("selftest", "--format", "json").succeeded();
    Map<String, Object> json = JSON.std.mapFrom(outcome.stdout());

    assertThat(json)
        .containsEntry("passed", true)
        .containsKeys("source", "binding", "capabilities", "fallbackReason");
    assertThat(number(json, "resolutionNanos")).isPositive();
    assertThat(number(json, "sleptMicros"))
        .isGreaterThan(990_000)
        .isCloseTo(
            number(json, "sleptCycles") * 1e6 / number(json, "frequencyHz"), withinPercentage(0.1));
  }

  @Test
  void selftestPassesOnTheFallbackAndNamesWhatIsUnsupported() {
    Outcome outcome = Jvm.commandLine().options("-Dtickmark.clock=nanotime").run("selftest");

    assertThat(outcome.succeeded().stdout())
        .contains("cycle counter: unsupported", "frequency: 1000000000 Hz")
        .containsPattern("slept approximately \\d+ cycles, or \\d+ us")
        .endsWith("PASSED\n");
  }

  @Test
  void selftestExitsWithOneWhenTheCounterStepsBack() throws IOException {
    Machine.requireTrustedCounter();
    Path source = Files.writeString(folder.resolve("unsteady.c"), UNSTEADY_SHIM);
    String shim = folder.resolve("unsteady.so").toString();
    Tools.run(Tools.require("cc").toString(), "-shared", "-fPIC", "-o", shim, source.toString())
        .succeeded();

    Outcome outcome =
        Jvm.commandLine()
            .options("-Dtickmark.library=" + shim, "-Dtickmark.binding=jni")
            .run("selftest");

    assertThat(outcome.stdout())
        .containsPattern("FAILED +cycles never go back on one thread")
        .contains("-Dtickmark.clock=nanotime");
    assertThat(outcome.status()).isOne();
  }

  @Test
  void clockGivesEachTimerItsFiguresOrAReason() throws IOException {
    Outcome outcome = Jvm.commandLine().run("clock", "--format", "json").succeeded();
    List<?> timers = (List<?>) JSON.std.mapFrom(outcome.stdout()).get("timers");

    assertThat(timers.stream().<Object>map(timer -> ((Map<?, ?>) timer).get("binding")))
        .contains("ffm", "jni", "jna", "none");
    for (Object each : timers) {
      Map<?, ?> timer = (Map<?, ?>) each;
      for (String figure : List.of("frequencyHz", "resolutionNanos", "readNanos")) {
        if (timer.get("unavailableReason") == null) {
          assertThat(number(timer, figure)).as("%s of %s", figure, timer).isPositive();
        } else {
          assertThat(timer.get(figure)).as("%s of %s", figure, timer).isNull();
        }
      }
    }
  }

  @Test
  void clockWithoutAShimListsWhatIsLeftAndWhy() {
    Outcome outcome =
        Jvm.commandLine().options("-Dtickmark.library=" + folder.resolve("none")).run("clock");

    assertThat(outcome.succeeded().stdout())
        .containsPattern("System.nanoTime +- +c-uUm- +1000000000 Hz")
        .contains("through JNI is unavailable: tickmark.library names");
  }

  private static double number(Map<?, ?> json, String key) {
    return ((Number) json.get(key)).doubleValue();
  }
}
