package dev.tickmark.benchmark;

import dev.tickmark.recording.Snapshot;
import dev.tickmark.region.Region;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A snapshot of regions that each hold durations from 1 to 100 microseconds. */
@State(Scope.Benchmark)
public class SnapshotBenchmark {
  @Param("1000")
  int regions;

  private final List<Region> all = new ArrayList<>();

  @Setup
  public void fill() {
    for (int i = 0; i < regions; i++) {
      Region region = Region.named("region" + i);
      all.add(region);
      for (long micros = 1; micros <= 100; micros++) {
        region.recordNanos(micros * 1_000);
      }
    }
  }

  /** A region that has been idle since the last snapshot is much cheaper to read. */
  @Setup(Level.Invocation)
  public void useEveryRegion() {
    all.forEach(region -> region.recordNanos(1_000));
  }

  @Benchmark
  public Snapshot take() {
    return Snapshot.take();
  }
}
