package dev.tickmark.clock;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** What a set of timers can do. */
public enum Capability {
  /** Cycles can be read. */
  CYCLES_SUPPORTED(0),
  /** Cycles come from the CPU's counter, not from another timer. */
  CYCLES_NATIVE(1),
  /** Microseconds can be read. */
  MICROS_SUPPORTED(2),
  /** Microseconds come from the system's timer, not from scaled cycles. */
  MICROS_NATIVE(3),
  /** The microsecond timer never steps back. */
  MONOTONIC(4),
  /** The cycle counter keeps its rate in every power state. */
  INVARIANT(5);

  /** The flag's place in {@code tickmark.h}. */
  private final int bit;

  Capability(int bit) {
    this.bit = bit;
  }

  boolean isIn(int flags) {
    return (flags >>> bit & 1) != 0;
  }

  static Set<Capability> decode(int flags) {
    Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
    for (Capability capability : values()) {
      if (capability.isIn(flags)) {
        capabilities.add(capability);
      }
    }
    return Collections.unmodifiableSet(capabilities);
  }
}
