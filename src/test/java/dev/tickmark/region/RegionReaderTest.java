package dev.tickmark.region;

import static dev.tickmark.region.RegionStats.UNAVAILABLE;
import static dev.tickmark.region.Regions.nextInterval;
import static dev.tickmark.region.Regions.onAnotherThread;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RegionReaderTest {
  private final Region region = Regions.fresh();
  private final RegionReader first = new RegionReader();
  private final RegionReader second = new RegionReader();

  @Test
  void anIdleIntervalIsEmptyAndNeitherReaderResetsTheOther() {
    region.recordNanos(1000);
    assertThat(nextInterval(first, region).count()).isOne();

    RegionStats idle = nextInterval(first, region);
    assertThat(idle.count()).isZero();
    assertThat(new long[] {idle.minNanos(), idle.percentileNanos(50), idle.maxNanos()})
        .containsOnly(UNAVAILABLE);
    assertThat(nextInterval(second, region).count()).isOne();
    assertThat(region.stats().count()).isOne();
  }

  @Test
  void eachIntervalIsExactWhateverOtherReadersAndThreadsDo() throws InterruptedException {
    var random = new SplittableRandom(1);
    RegionReader[] readers = {first, second};
    LongSummaryStatistics[] expected = {new LongSummaryStatistics(), new LongSummaryStatistics()};
    for (int step = 0; step < 1000; step++) {
      long nanos = random.nextLong(100_000, 110_000);
      if (step % 7 == 0) {
        onAnotherThread(() -> region.recordNanos(nanos));
      } else {
        region.recordNanos(nanos);
      }
      expected[0].accept(nanos);
      expected[1].accept(nanos);

      int action = random.nextInt(10);
      if (action < readers.length) {
        RegionStats interval = nextInterval(readers[action], region);
        assertThat(summary(interval)).hasToString(expected[action].toString());
        expected[action] = new LongSummaryStatistics();
      } else if (action == 2) {
        assertThat(region.stats().count()).isEqualTo(step + 1L);
      } else if (action == 3) {
        ThreadRegions.TABLE.run();
      }
    }
  }

  @Test
  void intervalsTakenDuringWritesAreConsistentAndAddUp() {
    List<Thread> writers = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      writers.add(new Thread(this::recordTwoMillionCalls));
    }
    writers.forEach(Thread::start);
    long count = 0;
    for (boolean last = false; !last; ) {
      last = writers.stream().noneMatch(Thread::isAlive);
      RegionStats interval = nextInterval(first, region);
      assertThat(interval.totalNanos()).isEqualTo(100 * interval.count());
      assertThat(interval.toHistogram().getCountAtValue(100)).isEqualTo(interval.count());
      count += interval.count();
      ThreadRegions.TABLE.run();
    }
    assertThat(count).isEqualTo(8_000_000).isEqualTo(region.stats().count());
  }

  private void recordTwoMillionCalls() {
    for (int i = 0; i < 2_000_000; i++) {
      region.recordNanos(100);
    }
  }

  private static LongSummaryStatistics summary(RegionStats stats) {
    return new LongSummaryStatistics(
        stats.count(), stats.minNanos(), stats.maxNanos(), stats.totalNanos());
  }
}
