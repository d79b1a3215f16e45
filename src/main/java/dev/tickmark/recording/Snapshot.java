package dev.tickmark.recording;

import dev.tickmark.recording.format.RegionTable;
import dev.tickmark.recording.format.Row;
import dev.tickmark.recording.format.View;
import dev.tickmark.region.RegionReader;
import dev.tickmark.region.RegionStats;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The figures of every region at one moment. {@code System.out.print(Snapshot.take())} prints them
 * as a table. Taking a snapshot resets nothing and holds up no thread that is recording.
 *
 * @param time when it was taken
 * @param regions every region, idle ones too, in the order of their creation
 */
public record Snapshot(Instant time, List<RegionStats> regions) {
  /** Keeps a copy of the list. */
  public Snapshot {
    regions = List.copyOf(regions);
  }

  /** Returns the figures of all calls since the JVM started. */
  public static Snapshot take() {
    return new Snapshot(Instant.now(), RegionReader.readTotals());
  }

  /** Returns a new reader of intervals. It needs no closing, and no other reader affects it. */
  public static Reader reader() {
    return new Reader();
  }

  /** Returns the figures of the region of that name, if there is one. */
  public Optional<RegionStats> region(String name) {
    return regions.stream().filter(region -> region.name().equals(name)).findFirst();
  }

  /** Returns a table of the regions, the one with the most total time first. */
  @Override
  public String toString() {
    return RegionTable.text(View.ALL.select(Row.of(regions, List.of())), Integer.MAX_VALUE);
  }

  /** Takes snapshots of consecutive intervals. Each call is in exactly one of them. */
  public static final class Reader {
    private final RegionReader regions = new RegionReader();

    private Reader() {}

    /** Returns the calls that ended since the last time or, the first time, since the start. */
    public Snapshot next() {
      return new Snapshot(Instant.now(), regions.read());
    }
  }
}
