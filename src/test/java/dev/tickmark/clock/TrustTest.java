package dev.tickmark.clock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.platform.Clocksource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrustTest {
  private static final int ALL_FLAGS = 0b111111;

  private final FakeMachine machine = new FakeMachine(2_400_000_000L);
  @TempDir Path sys;

  @ParameterizedTest
  @CsvSource({
    "tsc, tsc hpet acpi_pm",
    "arch_sys_counter, arch_sys_counter",
    "kvm-clock, kvm-clock acpi_pm tsc",
    "hyperv_clocksource_tsc_page, hyperv_clocksource_tsc_page tsc"
  })
  void anInvariantCounterThatTheKernelAcceptsIsTrusted(String current, String available)
      throws IOException {
    kernelUses(current, available);
    assertThat(objection(ALL_FLAGS)).isNull();
  }

  @ParameterizedTest
  @CsvSource({"hpet, hpet acpi_pm", "hpet, tsc hpet", "kvm-clock, kvm-clock acpi_pm"})
  void theKernelsDistrustOutweighsTheInvariantFlag(String current, String available)
      throws IOException {
    kernelUses(current, available);
    assertThat(objection(ALL_FLAGS)).contains(current, "dmesg");
  }

  @Test
  void withoutSysTheFlagsDecide() {
    assertThat(objection(ALL_FLAGS)).isNull();
    assertThat(objection(0b011111)).contains("invariant", "invtsc");
  }

  @Test
  void aMissingCounterIsNeverRead() {
    assertThat(objection(0b011100)).contains("no cycle counter");
    assertThat(machine.referenceNanos()).isEqualTo(new FakeMachine(0).referenceNanos());
  }

  @Test
  void aFrozenCounterIsRefusedPromptly() {
    machine.setHz(0);
    assertThat(objection(ALL_FLAGS)).contains("frozen");
    assertThat(machine.referenceNanos()).isLessThan(2_000_000);
  }

  @Test
  void aSlowCounterIsNotTakenForFrozen() {
    machine.setHz(32_768);
    assertThat(objection(ALL_FLAGS)).isNull();
  }

  private String objection(int flags) {
    return Trust.objection(
        flags, Clocksource.read(sys.toFile()), machine::counter, machine::referenceNanos);
  }

  private void kernelUses(String current, String available) throws IOException {
    Path folder = Files.createDirectories(sys.resolve("devices/system/clocksource/clocksource0"));
    Files.writeString(folder.resolve("current_clocksource"), current + "\n");
    Files.writeString(folder.resolve("available_clocksource"), available + " \n");
  }
}
