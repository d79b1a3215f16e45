package dev.tickmark.recording.read;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Removal;
import dev.tickmark.region.Measure;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.SlowCall;
import dev.tickmark.region.Stats;
import dev.tickmark.region.StatsCodec;
import dev.tickmark.testing.Recordings;
import java.util.List;
import java.util.Map;

/** An interval with something in every section but the trace. */
public final class Fixture {
  private Fixture() {}

  public static Interval interval(int second) {
    SlowCall slow =
        new SlowCall(
            Recordings.START,
            9_000_000,
            "GC pause",
            "main",
            List.of("outer"),
            List.of("a.B.c(B.java:1)"),
            Map.of("cpu", 5L),
            1,
            8_000_000);
    RegionStats measured =
        StatsCodec.with(
            Stats.of("a.B::c(int)", 1000, 9_000_000),
            List.of(new Measure("cpu", 1005, 2, 9_001_000)),
            List.of(slow));
    List<CounterValue> counters =
        List.of(
            new CounterValue("db::broken", Mode.INSTANT, Reading.unavailable("it threw")),
            new CounterValue("db::load", Mode.INSTANT, Reading.of(0.25)),
            new CounterValue("db::rows", Mode.DELTA, Reading.of(9_007_199_254_740_993L)));
    return Recordings.second(
            second, List.of(measured, Stats.sampled("a.B::hot()", 64, 30, 40)), counters)
        .with(
            0.04,
            List.of(new Removal("a.B::hottest()", Recordings.START)),
            List.of(
                new Notice(Notice.Severity.INFO, "Matched"),
                new Notice(Notice.Severity.WARNING, "Unmatched")));
  }
}
