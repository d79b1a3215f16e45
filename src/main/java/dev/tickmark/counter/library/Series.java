package dev.tickmark.counter.library;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import dev.tickmark.counter.Recorder;
import dev.tickmark.perthread.MemoryCap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * A {@link Recorder}. Once it is full, each new value replaces a random one with the chance that
 * keeps the sample uniform. Doubles are held as longs that sort in the same order.
 */
public final class Series extends Source implements Recorder {
  private static final int MAX_VALUES = 4096;
  private static final int FIRST_VALUES = 16;
  private static final Reading EMPTY = Reading.unavailable("nothing has been recorded");

  private final Map<String, Source> parts =
      Map.of(
          ":CNT", new Part(this::read),
          ":MIN", new Part(() -> extreme(false)),
          ":Q1", new Part(() -> quantile(25)),
          ":MED", new Part(() -> quantile(50)),
          ":Q3", new Part(() -> quantile(75)),
          ":MAX", new Part(() -> extreme(true)));

  private long[] keys = new long[FIRST_VALUES];
  private long count;
  private long min;
  private long max;
  private boolean floating;

  /** Creates an empty series. */
  public Series() {
    super(Mode.INSTANT);
  }

  @Override
  public synchronized void record(long value) {
    if (enabled) {
      add(floating ? key((double) value) : value);
    }
  }

  @Override
  public synchronized void record(double value) {
    if (!enabled || Double.isNaN(value)) {
      return;
    }
    if (!floating) {
      floating = true;
      Arrays.setAll(keys, i -> key((double) keys[i]));
      min = key((double) min);
      max = key((double) max);
    }
    add(key(value));
  }

  @Override
  public synchronized List<Number> values() {
    return Arrays.stream(kept()).mapToObj(key -> value(key, floating)).toList();
  }

  @Override
  public synchronized void reset() {
    MemoryCap.charge((long) Long.BYTES * (FIRST_VALUES - keys.length));
    keys = new long[FIRST_VALUES];
    count = 0;
  }

  @Override
  synchronized Reading read() {
    return Reading.of(count);
  }

  @Override
  Map<String, Source> parts() {
    return parts;
  }

  @Override
  synchronized void release() {
    enabled = false;
    reset();
  }

  private void add(long key) {
    min = count == 0 ? key : Math.min(min, key);
    max = count == 0 ? key : Math.max(max, key);
    if (count == keys.length
        && count < MAX_VALUES
        && MemoryCap.tryReserve(MemoryCap.Use.SHARED, Long.BYTES * count)) {
      keys = Arrays.copyOf(keys, 2 * keys.length);
    }
    long place = count < keys.length ? count : ThreadLocalRandom.current().nextLong(count + 1);
    if (place < keys.length) {
      keys[(int) place] = key;
    }
    count++;
  }

  private synchronized Reading extreme(boolean greatest) {
    return count == 0 ? EMPTY : Reading.of(value(greatest ? max : min, floating));
  }

  private Reading quantile(int percent) {
    long[] sorted;
    boolean doubles;
    synchronized (this) {
      sorted = kept();
      doubles = floating;
    }
    Arrays.sort(sorted);
    int rank = sorted.length * percent / 100;
    return sorted.length == 0 ? EMPTY : Reading.of(value(sorted[rank], doubles));
  }

  private long[] kept() {
    return Arrays.copyOf(keys, (int) Math.min(count, keys.length));
  }

  private static long key(double value) {
    return flipIfNegative(Double.doubleToLongBits(value));
  }

  private static Number value(long key, boolean floating) {
    if (floating) {
      return Double.longBitsToDouble(flipIfNegative(key));
    }
    return key;
  }

  private static long flipIfNegative(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  private static final class Part extends Source {
    private final Supplier<Reading> statistic;

    Part(Supplier<Reading> statistic) {
      super(Mode.INSTANT);
      this.statistic = statistic;
    }

    @Override
    Reading read() {
      return statistic.get();
    }
  }
}
