package dev.tickmark.benchmark;

import dev.tickmark.clock.Cycles;
import dev.tickmark.clock.SimulatedClock;
import dev.tickmark.clock.ThreadCpuClock;
import dev.tickmark.counter.Counter;
import dev.tickmark.counter.CountingSet;
import dev.tickmark.counter.EventSet;
import dev.tickmark.counter.Library;
import dev.tickmark.counter.Recorder;
import dev.tickmark.region.Region;
import dev.tickmark.trace.Container;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The calls of the API that no other benchmark makes. */
@State(Scope.Benchmark)
public class ApiBenchmark {
  private static final Region REGION = Region.named("region");
  private static final Counter COUNTER = Counter.named("api::counter");
  private static final Recorder RECORDER = Library.named("api").recorder("recorder");
  private static final CountingSet SET = Library.named("api").countingSet("set");
  private static final SimulatedClock CLOCK = SimulatedClock.measuring(1_000_000_000, 1, 2);

  /** How many other threads have used the region and the counter, and are still alive. */
  @Param("0")
  int threads;

  private final CountDownLatch finished = new CountDownLatch(1);
  private EventSet events;
  private int turn;

  @Setup
  public void start() throws InterruptedException {
    ClockProbe.awaitLastingBinding();
    CountDownLatch started = new CountDownLatch(threads);
    for (int i = 0; i < threads; i++) {
      new Thread(() -> useAndWait(started)).start();
    }
    started.await();
    events = EventSet.of("task-clock", "page-faults", "api::counter").start();
  }

  @TearDown
  public void stop() {
    finished.countDown();
    events.close();
  }

  @Benchmark
  public long cyclesToNanos() {
    return Cycles.toNanos(turn++ & 0xFFFFF);
  }

  @Benchmark
  public long threadCpuClockNanos() {
    return ThreadCpuClock.nanos();
  }

  @Benchmark
  public Region regionNamed() {
    return Region.named("region");
  }

  @Benchmark
  public long regionStatsAndPercentile() {
    REGION.recordNanos(turn++ & 0xFFF);
    return REGION.stats().percentileNanos(99);
  }

  @Benchmark
  public long counterValue() {
    return COUNTER.value();
  }

  @Benchmark
  public void recorderRecord() {
    RECORDER.record((long) turn++);
  }

  @Benchmark
  public void countingSetInsert() {
    SET.insert(turn++ & 63);
  }

  @Benchmark
  public Object eventSetRead() {
    return events.read();
  }

  @Benchmark
  public void containerPushAndPop() {
    Container.currentThread().push("state");
    Container.currentThread().pop();
  }

  @Benchmark
  public long simulatedClockPoll() {
    return CLOCK.poll();
  }

  private void useAndWait(CountDownLatch started) {
    IntStream.range(0, 100).forEach(i -> REGION.recordNanos(40L * i));
    COUNTER.increment();
    started.countDown();
    try {
      finished.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
