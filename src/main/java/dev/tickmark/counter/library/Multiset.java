package dev.tickmark.counter.library;

import dev.tickmark.counter.CountingSet;
import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import dev.tickmark.perthread.MemoryCap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** A {@link CountingSet}. Reading it as an event runs none of its elements' methods. */
public final class Multiset extends Source implements CountingSet {
  private static final int MAX_ELEMENTS = 4096;
  private static final int ELEMENT_BYTES = 96;

  private final Map<Object, Long> counts = new HashMap<>();
  private final AtomicLong occurrences = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();
  private final AtomicLong reservedBytes = new AtomicLong();

  /** Creates an empty set. */
  public Multiset() {
    super(Mode.INSTANT);
  }

  @Override
  public synchronized void insert(Object element) {
    if (!enabled) {
      return;
    }
    if (counts.containsKey(element) || tryMakeRoom()) {
      counts.merge(element, 1L, Long::sum);
      occurrences.incrementAndGet();
    } else {
      dropped.incrementAndGet();
    }
  }

  @Override
  public synchronized boolean remove(Object element) {
    if (!enabled || !counts.containsKey(element)) {
      return false;
    }
    counts.computeIfPresent(element, (same, count) -> count == 1 ? null : count - 1);
    occurrences.decrementAndGet();
    return true;
  }

  @Override
  public synchronized Map<Object, Long> counts() {
    return new HashMap<>(counts);
  }

  @Override
  public long dropped() {
    return dropped.get();
  }

  @Override
  Reading read() {
    return Reading.of(occurrences.get());
  }

  @Override
  void release() {
    enabled = false;
    MemoryCap.charge(-reservedBytes.getAndSet(0));
  }

  /** Room is kept once taken, as the map keeps its table. */
  private boolean tryMakeRoom() {
    if ((long) counts.size() * ELEMENT_BYTES < reservedBytes.get()) {
      return true;
    }
    boolean fits =
        counts.size() < MAX_ELEMENTS && MemoryCap.tryReserve(MemoryCap.Use.SHARED, ELEMENT_BYTES);
    if (fits) {
      reservedBytes.addAndGet(ELEMENT_BYTES);
    }
    return fits;
  }
}
