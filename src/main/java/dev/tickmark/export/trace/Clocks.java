package dev.tickmark.export.trace;

import dev.tickmark.recording.format.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Every process's clock, and the one scale onto which they all map: nanoseconds from the start. */
final class Clocks {
  /** The number of any clock that is not the hardware's. Its 0 is the timeline's. */
  static final int OWN = -1;

  private record Key(long runId, boolean counter) {}

  private final Map<Key, Integer> numbers = new HashMap<>();
  private final List<WallClock> clocks = new ArrayList<>();
  private long[] earliest = {};

  /** What to add to each clock's wall time. */
  private long[] offsets = {};

  /** Returns the number of a batch's clock. */
  int number(Header run, Batch batch) {
    return numbers.computeIfAbsent(
        new Key(run.runId(), batch.counter),
        key -> {
          clocks.add(new WallClock(run.host()));
          earliest = Arrays.copyOf(earliest, clocks.size());
          earliest[clocks.size() - 1] = batch.anchorTicks;
          return clocks.size() - 1;
        });
  }

  WallClock get(int clock) {
    return clocks.get(clock);
  }

  boolean isEmpty() {
    return clocks.isEmpty();
  }

  /** Notes a reading, so that the timeline begins no later. */
  void note(int clock, long ticks) {
    earliest[clock] = Math.min(earliest[clock], ticks);
  }

  /** Fits each clock to its anchors, and returns the hosts on which one stepped. */
  Set<String> fit() {
    Set<String> stepped = new TreeSet<>();
    for (WallClock clock : clocks) {
      if (clock.fit()) {
        stepped.add(clock.host);
      }
    }
    return stepped;
  }

  /** Moves hosts, and puts the start of the timeline at the earliest reading. */
  void shift(Map<String, Long> hostShifts) {
    offsets = clocks.stream().mapToLong(clock -> hostShifts.getOrDefault(clock.host, 0L)).toArray();
    long origin =
        IntStream.range(0, offsets.length).mapToLong(i -> toTime(i, earliest[i])).min().orElse(0);
    Arrays.setAll(offsets, i -> offsets[i] - origin);
  }

  long toTime(int clock, long reading) {
    return clock == OWN ? reading : clocks.get(clock).toNanos(reading) + offsets[clock];
  }
}
