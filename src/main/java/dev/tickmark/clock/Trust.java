package dev.tickmark.clock;

import dev.tickmark.platform.Clocksource;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Decides whether a machine's cycle counter can tell the time. */
final class Trust {
  private static final List<String> COUNTERS = List.of("tsc", "tsc-early", "arch_sys_counter");

  /** A guest kernel prefers these for the sake of migration, whatever it thinks of the TSC. */
  private static final List<String> PARAVIRTUAL =
      List.of("kvm-clock", "xen", "hyperv_clocksource_tsc_page");

  private static final long FROZEN_AFTER_NANOS = 1_000_000;

  private Trust() {}

  /** Returns why the counter must not be used, or null if it may be. */
  static @Nullable String objection(
      int flags, Clocksource kernel, LongSupplier counter, LongSupplier referenceNanos) {
    if (!Capability.CYCLES_SUPPORTED.isIn(flags)) {
      return "this CPU has no cycle counter";
    }
    if (!Capability.INVARIANT.isIn(flags)) {
      return "the CPU does not declare its counter invariant, so its rate may change;"
          + " in a virtual machine, expose the invtsc CPU flag";
    }
    if (speaksAgainst(kernel)) {
      return "the kernel keeps time with "
          + kernel.current()
          + " and not with the CPU's counter; 'dmesg | grep -i -e tsc -e clocksource' says why";
    }
    if (!advances(counter, referenceNanos)) {
      return "the CPU's counter is frozen; check the hypervisor's or the firmware's timer settings";
    }
    return null;
  }

  private static boolean speaksAgainst(Clocksource kernel) {
    if (PARAVIRTUAL.contains(kernel.current())) {
      return !kernel.available().contains("tsc");
    }
    return !kernel.current().isEmpty() && !COUNTERS.contains(kernel.current());
  }

  private static boolean advances(LongSupplier counter, LongSupplier referenceNanos) {
    long first = counter.getAsLong();
    long start = referenceNanos.getAsLong();
    while (true) {
      boolean lastChance = referenceNanos.getAsLong() - start > FROZEN_AFTER_NANOS;
      if (counter.getAsLong() != first) {
        return true;
      } else if (lastChance) {
        return false;
      }
    }
  }
}
