package dev.tickmark.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.clock.Cycles;
import dev.tickmark.region.Measure;
import dev.tickmark.region.Region;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Machine;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A JVM that is told that it runs on another system, where Linux's own features must stand aside.
 */
class OtherSystemsIT {
  public static final class Measured {
    public static void main(String[] arguments) {
      // By now the JDK has chosen its own native code.
      System.setProperty("os.name", arguments[0]);
      Region region = Region.named("r").measure("cpu", "alloc", "page-faults", "cycles");
      region.enter().close();
      System.out.println(Cycles.info().fallbackReason().orElse("no fallback"));
      System.out.println(
          region.stats().count()
              + " "
              + region.stats().measures().stream().map(Measure::name).toList());
    }
  }

  @ParameterizedTest
  @CsvSource({"Mac OS X, macos", "Windows 11, windows", "FreeBSD, freebsd"})
  void withoutAShimTheJvmsOwnClocksStandIn(String system, String platform) {
    Outcome outcome = Machine.withLogging(Measured.class).run(system).succeeded();

    assertThat(outcome.stdout()).contains("no shim for " + platform + "-", "1 [cpu, alloc]");
    assertThat(outcome.stderr()).contains("only Linux");
  }

  @Test
  void withAShimTheCounterIsUsedAndNoneOfLinuxsCalls() {
    Machine.requireTrustedCounter();
    Jvm jvm =
        Jvm.withLibrary(Measured.class)
            .options("-Dtickmark.library=" + Artifacts.packaged("classes/" + Tools.shimResource()));

    assertThat(jvm.run("Mac OS X").succeeded().stdout()).isEqualTo("no fallback\n1 [cpu, alloc]\n");
  }
}
