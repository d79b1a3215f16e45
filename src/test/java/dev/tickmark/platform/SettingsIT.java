package dev.tickmark.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.region.Region;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Machine;
import dev.tickmark.testing.Outcome;
import org.junit.jupiter.api.Test;

class SettingsIT {
  @Test
  void aPropertyOutranksTheEnvironmentUnlessItIsBlank() {
    Outcome outcome =
        Jvm.withLibrary(Probe.class)
            .environment("TICKMARK_ENABLED", "False")
            .environment("TICKMARK_MEMORY", "8m")
            .options("-Dtickmark.enabled= ", "-Dtickmark.memory=1 GiB")
            .run();

    assertThat(outcome.succeeded().stdout()).startsWith("0 calls, the memory cap of 1024 MB");
  }

  @Test
  void aValueThatMakesNoSenseGivesTheDefaultAndAWarning() {
    Outcome outcome =
        Machine.withLogging(Probe.class)
            .options("-Xmx512m", "-Dtickmark.enabled=no", "-Dtickmark.memory=-5")
            .run();

    assertThat(outcome.succeeded().stdout()).startsWith("1 calls, the memory cap of 64 MB");
    assertThat(outcome.stderr())
        .containsOnlyOnce("Ignoring tickmark.enabled=no: use one of true, false")
        .containsOnlyOnce("Ignoring tickmark.memory=-5: use a size");
  }

  static final class Probe {
    public static void main(String[] arguments) {
      Region region = Region.named("probe");
      region.enter().close();
      System.out.println(region.stats().count() + " calls, " + MemoryCap.describe());
    }
  }
}
