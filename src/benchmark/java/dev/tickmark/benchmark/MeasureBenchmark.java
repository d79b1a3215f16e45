package dev.tickmark.benchmark;

import dev.tickmark.clock.ThreadCpuClock;
import dev.tickmark.counter.Counter;
import dev.tickmark.platform.ThreadShim;
import dev.tickmark.region.Region;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A region with measures, and what it takes to get the same figures without Tickmark. */
@State(Scope.Thread)
@SuppressWarnings({"try", "ThreadPriorityCheck"}) // A yield is the cheapest switch.
public class MeasureBenchmark {
  private static final Region REGION = Region.named("measured");
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** A measure, or {@code none}, or {@code slow} for keeping slow calls. */
  @Param("none")
  String measure = "";

  @Setup
  public void settle() {
    ClockProbe.awaitLastingBinding();
    var unusedIsNowDeclared = Counter.named("db::rows");
    if (measure.equals("slow")) {
      REGION.keepSlowCalls(Duration.ofMillis(1));
    } else if (measure.equals("storm")) {
      REGION.keepSlowCalls(Duration.ofNanos(1));
    } else if (!measure.equals("none")) {
      REGION.measure(measure);
    }
  }

  @Benchmark
  public void enter() {
    try (var unused = REGION.enter()) {}
  }

  @Benchmark
  public void startStop() {
    REGION.stop(REGION.start());
  }

  @Benchmark
  public long threadMxBean() {
    long cpu = THREADS.getCurrentThreadCpuTime();
    long start = System.nanoTime();
    return System.nanoTime() - start + THREADS.getCurrentThreadCpuTime() - cpu;
  }

  @Benchmark
  public void switching() {
    try (var unused = REGION.enter()) {
      Thread.yield();
    }
  }

  @Benchmark
  public long switchingAskingTheKernel() {
    long before = ThreadCpuClock.nanos() + ThreadShim.usage(ThreadShim.SWITCHES);
    switching();
    return ThreadCpuClock.nanos() + ThreadShim.usage(ThreadShim.SWITCHES) - before;
  }
}
