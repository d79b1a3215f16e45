package dev.tickmark.region;

import static java.util.Objects.requireNonNull;

import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.platform.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A region's worst calls since it was last read. Once it is full, only a worse call is described,
 * so a storm of n slow calls costs about log n descriptions.
 */
final class SlowCalls {
  /** How many a region keeps, over any span of time. */
  static final int KEPT = 5;

  /** These, those of all time, and a reader's. */
  private static final int MOST_HELD = 3 * KEPT;

  /** Their frames are interned. */
  private static final int BYTES_EACH = 600;

  private final AtomicReference<List<SlowCall>> worst = new AtomicReference<>(List.of());
  private final AtomicInteger reserved = new AtomicInteger();
  private volatile boolean refused;

  /** Returns the worst of two lists, worst first as each of them is. */
  static List<SlowCall> worstOf(List<SlowCall> some, List<SlowCall> others) {
    if (others.isEmpty()) {
      return some;
    }
    List<SlowCall> merged = new ArrayList<>();
    for (int i = 0, j = 0; i + j < Math.min(KEPT, some.size() + others.size()); ) {
      boolean first =
          j == others.size() || (i < some.size() && some.get(i).nanos() >= others.get(j).nanos());
      merged.add(first ? some.get(i++) : others.get(j++));
    }
    return List.copyOf(merged);
  }

  /** Returns whether a call this long would be kept. */
  boolean admits(long nanos) {
    List<SlowCall> kept = requireNonNull(worst.get());
    if (kept.size() == KEPT && nanos <= kept.get(KEPT - 1).nanos()) {
      return false;
    } else if (reserved.get() < MOST_HELD
        && MemoryCap.tryReserve(MemoryCap.Use.SHARED, BYTES_EACH)) {
      reserved.incrementAndGet();
    }
    refused = reserved.get() == 0;
    return !refused;
  }

  void add(SlowCall call) {
    List<SlowCall> kept;
    do {
      kept = requireNonNull(worst.get());
    } while (!worst.compareAndSet(kept, worstOf(kept, List.of(call))));
  }

  List<SlowCall> drain() {
    return worst.getAndSet(List.of());
  }

  void warnIfRefused() {
    if (refused) {
      Log.warnOnce("slow", "Some regions keep no slow calls: they reached " + MemoryCap.describe());
    }
  }
}
