package dev.tickmark.counter.library;

import dev.tickmark.counter.Counter;
import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Counter}: a cell in each thread's {@link ThreadCounts}, and an adder for virtual
 * threads, threads past the memory cap, and threads that have ended.
 */
final class Count extends Source implements Counter {
  private static final int NO_INDEX = Integer.MAX_VALUE;
  private static final Threshold[] NO_THRESHOLDS = {};

  final LongAdder shared = new LongAdder();

  private final String name;
  private final int index;

  /** Out of range while the counter is off or watched, so one comparison covers every rare case. */
  private volatile int quickIndex;

  private volatile long discarded;
  private volatile Threshold[] thresholds = NO_THRESHOLDS;

  Count(int id, String name) {
    super(Mode.DELTA);
    this.name = name;
    index = ThreadCounts.PADDING + id;
    quickIndex = index;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void increment() {
    add(1);
  }

  @Override
  public void add(long amount) {
    ThreadCounts thread = ThreadCounts.TABLE.currentIfPlatform();
    if (thread == null || !tryAdd(thread.cells, quickIndex, amount)) {
      addSlowly(thread, amount);
    }
  }

  private static boolean tryAdd(long[] cells, int at, long amount) {
    if (at >= cells.length - ThreadCounts.PADDING) {
      return false;
    }
    ThreadCounts.CELL.setOpaque(cells, at, cells[at] + amount);
    return true;
  }

  private void addSlowly(@Nullable ThreadCounts thread, long amount) {
    if (!enabled) {
      return;
    }
    if (thread == null || !thread.tryOwn(index) || !tryAdd(thread.cells, index, amount)) {
      shared.add(amount);
    }
    for (Threshold threshold : thresholds) {
      threshold.add(amount);
    }
  }

  @Override
  public long value() {
    long before = discarded;
    return total() - before;
  }

  @Override
  public void reset() {
    write(0L);
  }

  @Override
  public synchronized boolean write(Number value) {
    discarded = total() - value.longValue();
    for (Threshold threshold : thresholds) {
      threshold.restartAt(value.longValue());
    }
    return true;
  }

  @Override
  public boolean isMeasurable() {
    return true;
  }

  @Override
  public long threadValue() {
    ThreadCounts thread = ThreadCounts.TABLE.currentIfPlatform();
    return thread != null && thread.tryOwn(index) ? thread.cells[index] : NO_VALUE;
  }

  @Override
  Reading read() {
    return Reading.of(total());
  }

  @Override
  long discarded() {
    return discarded;
  }

  @Override
  synchronized void setEnabled(boolean on) {
    enabled = on;
    chooseIndex();
  }

  synchronized void watch(Threshold threshold) {
    threshold.restartAt(value());
    thresholds =
        Stream.concat(Stream.of(thresholds), Stream.of(threshold)).toArray(Threshold[]::new);
    chooseIndex();
  }

  synchronized void unwatch(Threshold threshold) {
    thresholds =
        Stream.of(thresholds).filter(other -> other != threshold).toArray(Threshold[]::new);
    chooseIndex();
  }

  @Override
  public String toString() {
    return name;
  }

  private void chooseIndex() {
    quickIndex = enabled && thresholds.length == 0 ? index : NO_INDEX;
  }

  private long total() {
    return ThreadCounts.sum(index, shared);
  }
}
