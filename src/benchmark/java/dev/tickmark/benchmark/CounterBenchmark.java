package dev.tickmark.benchmark;

import dev.tickmark.counter.Counter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Counting, with Tickmark and its peers. All threads share each counter. */
@State(Scope.Thread)
public class CounterBenchmark {
  private static final Counter COUNTER = Counter.named("hits");
  private static final LongAdder ADDER = new LongAdder();
  private static final io.micrometer.core.instrument.Counter MICROMETER =
      new SimpleMeterRegistry().counter("hits");

  private long own;

  @Benchmark
  public long field() {
    return ++own;
  }

  @Benchmark
  public void tickmark() {
    COUNTER.increment();
  }

  @Benchmark
  public void longAdder() {
    ADDER.increment();
  }

  @Benchmark
  public void micrometer() {
    MICROMETER.increment();
  }
}
