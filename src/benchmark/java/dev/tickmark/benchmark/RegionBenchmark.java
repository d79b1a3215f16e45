package dev.tickmark.benchmark;

import dev.tickmark.region.Region;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Timing an empty stretch of code with Tickmark. All threads share the regions. */
@State(Scope.Thread)
@SuppressWarnings("try") // A scope is only there to be closed.
public class RegionBenchmark {
  static final int MANY = 1_000;

  private static final Region FIRST = Region.named("region0");
  private static final Region SECOND = Region.named("region1");
  private static final Region THIRD = Region.named("region2");
  private static final Region FOURTH = Region.named("region3");
  private static final Region[] ALL =
      IntStream.range(0, MANY).mapToObj(i -> Region.named("region" + i)).toArray(Region[]::new);

  @Param("true")
  boolean enabled;

  private int turn;

  @Setup
  public void settle() {
    ClockProbe.awaitLastingBinding();
    Region.setEnabled(enabled);
  }

  @TearDown
  public void checkThatCallsWereRecorded() {
    if ((FIRST.stats().count() > 0) != enabled) {
      throw new IllegalStateException("With enabled=" + enabled + ": " + FIRST.stats());
    }
  }

  @Benchmark
  public void empty() {}

  @Benchmark
  public void startStop() {
    FIRST.stop(FIRST.start());
  }

  @Benchmark
  public void enter() {
    try (var unused = FIRST.enter()) {}
  }

  @Benchmark
  public void startStopMany() {
    Region region = next();
    region.stop(region.start());
  }

  @Benchmark
  public void enterMany() {
    try (var unused = next().enter()) {}
  }

  @Benchmark
  @OperationsPerInvocation(4)
  public void chain() {
    FOURTH.stop(THIRD.stop(SECOND.stop(FIRST.stop(FIRST.start()))));
  }

  @Benchmark
  public void recordNanos() {
    FIRST.recordNanos(1_000 + (turn++ & 0xfff));
  }

  private Region next() {
    turn = turn == MANY - 1 ? 0 : turn + 1;
    return ALL[turn];
  }
}
