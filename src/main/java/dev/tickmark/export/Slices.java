package dev.tickmark.export;

import dev.tickmark.recording.format.Interval;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.StatsCodec;
import dev.tickmark.region.Tally;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Each region's figures over time, in a bounded number of slices. When there are too many,
 * neighbours merge, so memory does not grow with a recording's length.
 */
public final class Slices {
  /** With many regions there are fewer slices, down to {@link #FEWEST}. */
  private static final int MAX_CELLS = 40_000;

  private static final int FEWEST = 16;

  private final int most;

  /** Packed as in a recording, which takes an eighth of the memory. */
  private final Map<String, NavigableMap<Long, byte[]>> regions = new HashMap<>();

  private final NavigableSet<Long> slices = new TreeSet<>();
  private final Map<String, Tally> current = new HashMap<>();
  private long currentSlice;

  /** A slice is 2^shift milliseconds long. */
  private int shift;

  /** Creates an empty set of up to so many slices. */
  public Slices(int most) {
    this.most = most;
  }

  /** Adds an interval, to the slice in which it ends. Intervals may come in any order. */
  public void add(Interval interval) {
    long millis = Math.max(0, interval.end().toEpochMilli());
    if (millis >> shift != currentSlice) {
      flush();
      currentSlice = millis >> shift;
    }
    for (RegionStats region : interval.regions()) {
      current.computeIfAbsent(region.name(), name -> new Tally()).add(region);
    }
  }

  /** Returns a region's slices, by the seconds from the first slice of any region. */
  public SortedMap<Double, RegionStats> of(String region) {
    flush();
    SortedMap<Double, RegionStats> timed = new TreeMap<>();
    regions
        .getOrDefault(region, Collections.emptyNavigableMap())
        .forEach(
            (slice, stats) ->
                timed.put(
                    (double) ((slice - slices.first()) << shift) / 1000, unpack(region, stats)));
    return timed;
  }

  /** Packs the slice that is being filled. */
  void flush() {
    if (current.isEmpty()) {
      return;
    }
    slices.add(currentSlice);
    current.forEach(
        (name, tally) ->
            regions
                .computeIfAbsent(name, same -> new TreeMap<>())
                .merge(currentSlice, pack(tally.stats(name)), Slices::mergePacked));
    current.clear();
    while (slices.size() > Math.min(most, Math.max(FEWEST, MAX_CELLS / regions.size()))) {
      halve();
    }
  }

  private void halve() {
    shift++;
    currentSlice >>= 1;
    List<Long> wider = slices.stream().map(slice -> slice >> 1).toList();
    slices.clear();
    slices.addAll(wider);
    regions.replaceAll(
        (name, old) -> {
          NavigableMap<Long, byte[]> merged = new TreeMap<>();
          old.forEach((slice, stats) -> merged.merge(slice >> 1, stats, Slices::mergePacked));
          return merged;
        });
  }

  /** Returns the figures of the calls of both. */
  public static RegionStats merge(RegionStats one, RegionStats other) {
    Tally both = new Tally();
    both.add(one);
    both.add(other);
    return both.stats(one.name());
  }

  private static byte[] mergePacked(byte[] one, byte[] other) {
    return pack(merge(unpack("", one), unpack("", other)));
  }

  private static byte[] pack(RegionStats stats) {
    ByteBuffer bytes = ByteBuffer.allocate(StatsCodec.maxBytes(stats));
    StatsCodec.encode(stats, bytes);
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  private static RegionStats unpack(String name, byte[] bytes) {
    return StatsCodec.decode(name, ByteBuffer.wrap(bytes));
  }
}
