package dev.tickmark.benchmark;

import dev.tickmark.clock.Cycles;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One read of each clock, and a duration taken with two. */
@State(Scope.Thread)
public class ReadBenchmark {
  @Setup
  public void settle() {
    ClockProbe.awaitLastingBinding();
  }

  @Benchmark
  public long nanoTime() {
    return System.nanoTime();
  }

  @Benchmark
  public long ordered() {
    return Cycles.now();
  }

  @Benchmark
  public long unordered() {
    return Cycles.nowUnordered();
  }

  @Benchmark
  public long micros() {
    return Cycles.micros();
  }

  @Benchmark
  public long nanoTimeDuration() {
    long start = System.nanoTime();
    return System.nanoTime() - start;
  }

  @Benchmark
  public long cyclesDuration() {
    long start = Cycles.now();
    return Cycles.toNanos(Cycles.now() - start);
  }
}
