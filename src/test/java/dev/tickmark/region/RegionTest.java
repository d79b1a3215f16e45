package dev.tickmark.region;

import static dev.tickmark.region.RegionStats.UNAVAILABLE;
import static dev.tickmark.region.Regions.onAnotherThread;
import static dev.tickmark.region.Regions.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import dev.tickmark.clock.Cycles;
import dev.tickmark.clock.SimulatedClock;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RegionTest {
  private final Region region = Regions.fresh();
  private final Region next = Regions.fresh();

  @AfterEach
  void switchOn() {
    Region.setEnabled(true);
  }

  @Test
  void aNameAlwaysGivesTheSameRegionAndABadOneTheOverflowRow() {
    assertThat(Region.named(region.name())).isSameAs(region);
    assertThat(Region.named("x".repeat(2048)).name()).hasSize(2048);
    for (String name : new String[] {null, "", " ", "x".repeat(2049)}) {
      assertThat(Region.named(name).name()).isEqualTo("(other regions)");
    }
  }

  @Test
  void aRegionWithoutCallsHasNoDurations() {
    RegionStats stats = region.stats();
    assertThat(new long[] {stats.count(), stats.totalNanos(), stats.selfNanos()}).containsOnly(0);
    assertThat(new long[] {stats.minNanos(), stats.maxNanos(), stats.percentileNanos(50)})
        .containsOnly(UNAVAILABLE);
  }

  @Test
  void aTokenMayStopOrFailOnAnotherThread() throws InterruptedException {
    long token = region.start();
    work();
    onAnotherThread(() -> region.stop(token));
    onAnotherThread(() -> region.fail(token));

    assertThat(region.stats().count()).isEqualTo(2);
    assertThat(region.stats().errors()).isOne();
    assertThat(region.stats().minNanos()).isGreaterThan(50_000);
  }

  @Test
  void theStagesOfAChainLeaveNoGap() {
    long start = region.start();
    work();
    long boundary = region.stop(start);
    work();
    long end = next.stop(boundary);

    assertThat(region.stats().totalNanos())
        .isCloseTo(Cycles.toNanos(boundary - start), withinPercentage(0.1));
    assertThat(next.stats().totalNanos())
        .isCloseTo(Cycles.toNanos(end - boundary), withinPercentage(0.1));
  }

  @Test
  void aTokenFromTheFutureIsClampedToZero() {
    region.stop(Cycles.now() + 1000 * Cycles.frequency());

    assertThat(region.stats().maxNanos()).isZero();
    assertThat(region.stats().clampedCount()).isOne();
  }

  @Test
  void callsThatBeginWhileOffAreNotRecorded() {
    Region.setEnabled(false);
    assertThat(Region.isEnabled()).isFalse();
    region.recordNanos(5);
    long token = region.start();
    Scope scope = region.enter();
    Region.setEnabled(true);
    scope.fail();
    scope.close();
    next.stop(region.stop(token));

    assertThat(region.stats().count()).isZero();
    assertThat(next.stats().count()).isOne();
  }

  @Test
  void callsThatBeganWhileOnAreRecorded() {
    long token = region.start();
    Scope scope = region.enter();
    Region.setEnabled(false);
    scope.close();
    next.stop(region.stop(token));

    assertThat(region.stats().count()).isEqualTo(2);
    assertThat(next.stats().count()).isZero();
  }

  @Test
  void recordingAllocatesNothingOnceWarm() {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    // A round in which a call is unusually slow rightly allocates a page of buckets.
    for (int round = 0; round < 50 && least > 0; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 10_000; i++) {
        try (Scope scope = region.enter()) {
          next.enter().close();
          next.fail(next.stop(next.start()));
          next.recordNanos(i);
          scope.fail();
        }
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isZero();
  }

  @Test
  void aRegionUnderTestTakesItsTimeFromAnotherClock() {
    SimulatedClock clock = SimulatedClock.exact(1000);
    Region outer = Region.named("clocked.outer").useClock(clock);
    Region inner = Region.named("clocked.inner").useClock(clock);

    long token = inner.start();
    clock.sleep(Duration.ofHours(1));
    inner.fail(token);
    Scope around = outer.enter();
    Scope within = inner.enter();
    clock.sleep(Duration.ofMillis(3));
    within.close();
    clock.sleep(Duration.ofMillis(2));
    around.close();

    assertThat(List.of(outer.stats().totalNanos(), outer.stats().selfNanos()))
        .containsExactly(5_000_000L, 2_000_000L);
    assertThat(inner.stats().maxNanos()).isEqualTo(Duration.ofHours(1).toNanos());
    assertThat(inner.stats().errors()).isOne();

    Scope real = outer.useClock(null).enter();
    clock.sleep(Duration.ofHours(1));
    real.close();
    assertThat(outer.stats().maxNanos()).isLessThan(Duration.ofHours(1).toNanos());
  }
}
