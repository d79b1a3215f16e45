package dev.tickmark.recording;

import dev.tickmark.counter.Reading;
import dev.tickmark.counter.library.CounterReader;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.table.DetailTables;
import dev.tickmark.recording.table.RegionTable;
import dev.tickmark.recording.table.Row;
import dev.tickmark.recording.table.View;
import dev.tickmark.region.RegionReader;
import dev.tickmark.region.RegionStats;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The figures of every region and counter at one moment. {@code System.out.print(Snapshot.take())}
 * prints them as tables. Taking a snapshot resets nothing and holds up no thread that is recording.
 */
public final class Snapshot {
  private static final int SLOW_CALLS_SHOWN = 20;
  private static final int ANY_WIDTH = Integer.MAX_VALUE;

  private final Instant time = Instant.now();
  private final List<RegionStats> regions;
  private final List<CounterValue> counters;

  Snapshot(List<RegionStats> regions, List<CounterValue> counters) {
    this.regions = List.copyOf(regions);
    this.counters = counters;
  }

  /** Returns the figures of all calls since the JVM started. */
  public static Snapshot take() {
    return new Snapshot(RegionReader.readTotals(), new CounterReader().read());
  }

  /** Returns a new reader of intervals. It needs no closing, and no other reader affects it. */
  public static Reader reader() {
    return new Reader();
  }

  /** Returns when it was taken. */
  public Instant time() {
    return time;
  }

  /** Returns every region, idle ones too, in the order of their creation. */
  public List<RegionStats> regions() {
    return regions;
  }

  /**
   * Returns every library's events, in order of name. In an interval, one that is a running total
   * gives its change.
   */
  public Map<String, Reading> counters() {
    Map<String, Reading> readings = new LinkedHashMap<>();
    counters.forEach(counter -> readings.put(counter.name(), counter.reading()));
    return Collections.unmodifiableMap(readings);
  }

  /** Returns the figures of the region of that name, if there is one. */
  public Optional<RegionStats> region(String name) {
    return regions.stream().filter(region -> region.name().equals(name)).findFirst();
  }

  /** Returns a table of the regions, the one with the most total time first, and then the rest. */
  @Override
  public String toString() {
    List<Row> rows = View.ALL.select(Row.of(regions, List.of()));
    return RegionTable.text(rows, ANY_WIDTH)
        + DetailTables.measures(rows, ANY_WIDTH)
        + DetailTables.slowCalls(rows, SLOW_CALLS_SHOWN, /* stacks= */ true, ANY_WIDTH)
        + DetailTables.counters(counters, ANY_WIDTH);
  }

  /** Takes snapshots of consecutive intervals. Each call is in exactly one of them. */
  public static final class Reader {
    private final RegionReader regions = new RegionReader();
    private final CounterReader counters = new CounterReader();

    private Reader() {}

    /** Returns the calls that ended since the last time or, the first time, since the start. */
    public synchronized Snapshot next() {
      return new Snapshot(regions.read(), counters.read());
    }
  }
}
