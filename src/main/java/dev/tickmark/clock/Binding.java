package dev.tickmark.clock;

import dev.tickmark.platform.FfmShim;
import dev.tickmark.platform.JnaShim;
import dev.tickmark.platform.JniShim;
import dev.tickmark.platform.ShimException;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.LongSupplier;

/** How Java reaches the counter. */
public enum Binding {
  /** A critical downcall, the cheapest. It needs Java 22. */
  FFM,
  /** A JNI call, the quickest to start. */
  JNI,
  /** JNA's direct mapping, the dearest. It is used only on request. */
  JNA,
  /** No counter: {@code System.nanoTime} stands in. */
  NONE;

  void load() throws ShimException {
    if (this == FFM) {
      FfmShim.load();
    } else if (this == JNI) {
      JniShim.load();
    } else if (this == JNA) {
      JnaShim.load();
    }
  }

  // Comparisons rather than a switch or constant bodies: each of those costs classes at start-up.
  long read() {
    if (this == FFM) {
      return FfmShim.cycles();
    } else if (this == JNI) {
      return JniShim.cycles();
    }
    return this == JNA ? JnaShim.cycles() : System.nanoTime();
  }

  long readUnordered() {
    if (this == FFM) {
      return FfmShim.cyclesUnordered();
    } else if (this == JNI) {
      return JniShim.cyclesUnordered();
    }
    return this == JNA ? JnaShim.cyclesUnordered() : System.nanoTime();
  }

  Set<Capability> capabilities() {
    if (this == NONE) {
      return Set.copyOf(
          EnumSet.complementOf(EnumSet.of(Capability.CYCLES_NATIVE, Capability.INVARIANT)));
    }
    return Capability.decode(this == JNA ? JnaShim.capabilities() : JniShim.capabilities());
  }

  /** Returns {@link #read} as a value. A method reference would add 20 ms to the first read. */
  LongSupplier reader() {
    return new LongSupplier() {
      @Override
      public long getAsLong() {
        return read();
      }
    };
  }
}
