package dev.tickmark.region;

import static dev.tickmark.region.Regions.fresh;
import static dev.tickmark.region.Regions.nextInterval;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("try")
class SlowCallTest {
  private static final long MS = 1_000_000;

  private final Region region = fresh().keepSlowCalls(Duration.ofMillis(1));

  @Test
  void theFiveWorstAreKeptForAllTimeAndForEachReader() {
    RegionReader reader = new RegionReader();
    reader.read();
    LongStream.of(3, 90, 1, 70, 80, 50, 60, 2).forEach(millis -> region.recordNanos(millis * MS));
    assertThat(millis(region.stats())).containsExactly(90L, 80L, 70L, 60L, 50L);
    region.recordNanos(55 * MS);
    assertThat(millis(nextInterval(reader, region))).containsExactly(90L, 80L, 70L, 60L, 55L);

    region.recordNanos(MS - 1);
    region.recordNanos(MS);
    assertThat(millis(nextInterval(reader, region))).containsExactly(1L);
    assertThat(millis(region.stats())).containsExactly(90L, 80L, 70L, 60L, 55L);
  }

  @Test
  void aSlowCallSaysWhenAndWhere() throws InterruptedException {
    List<Region> around = new ArrayList<>();
    List<Scope> open = new ArrayList<>();
    for (int depth = 0; depth < 12; depth++) {
      around.add(fresh());
      open.add(around.get(depth).enter());
      Regions.work();
    }
    Instant before = Instant.now();
    try (var scope = region.enter()) {
      Thread.sleep(5);
    }
    open.forEach(Scope::close);

    SlowCall call = region.stats().slowCalls().get(0);
    assertThat(call.nanos()).isEqualTo(region.stats().maxNanos());
    assertThat(call.start()).isBetween(before.minusMillis(1), Instant.now().minusMillis(4));
    assertThat(call.thread()).isEqualTo(Thread.currentThread().getName());
    assertThat(call.enclosing()).endsWith(around.stream().map(Region::name).toArray(String[]::new));
    assertThat(call.measures()).containsKey("cpu");
    assertThat(call.stack()).hasSizeBetween(1, 32);
  }

  @Test
  void aStormTakesFewStacksAndStillKeepsTheWorst() {
    RegionReader reader = new RegionReader();
    long start = System.nanoTime();
    long stacks = 0;
    for (int round = 0; round < 300; round++) {
      LongStream.rangeClosed(1, 100).forEach(millis -> region.recordNanos(millis * MS));
      RegionStats interval = nextInterval(reader, region);
      assertThat(millis(interval)).containsExactly(100L, 99L, 98L, 97L, 96L);
      stacks += interval.slowCalls().stream().filter(call -> !call.stack().isEmpty()).count();
    }
    assertThat(stacks).isLessThanOrEqualTo(501 + (System.nanoTime() - start) / (2 * MS));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # of 10 ms: cpu | faults | pauses | their ms | runnable | blocked | parked | asleep
           9 |    3 | 0 | 0 | 9 | 0 | 0 | 0 |                            | computing
           9 | 4000 | 0 | 0 | 9 | 0 | 0 | 0 |                            | page faults: about 4,000
           9 |   -1 | 1 | 0 | 9 | 0 | 0 | 0 |                            | computing
           0 |    0 | 1 | 9 | 1 | 0 | 0 | 0 |                            | GC pause
          -1 |   -1 | 1 | 9 | 0 | 0 | 0 | 0 |                            | GC pause
           0 |    0 | 1 | 1 | 0 | 0 | 0 | 8 |                            | sleep or wait
           0 |    0 | 0 | 0 | 1 | 8 | 0 | 0 |                            | lock: synchronized
           0 |    0 | 0 | 0 | 0 | 0 | 9 | 0 | a.ReentrantLock$FairSync   | lock: ReentrantLock
           0 |    0 | 0 | 0 | 0 | 0 | 9 | 0 | a.Sync$ConditionObject     | waiting on a Condition
           0 |    0 | 0 | 0 | 0 | 0 | 9 | 0 | a.FutureTask               | waiting on a FutureTask
           1 |    0 | 0 | 0 | 8 | 1 | 0 | 0 |                            | I/O, or no free CPU
           1 |    0 | 0 | 0 | 0 | 0 | 0 | 0 |                            | off the CPU
          -1 |   -1 | 0 | 0 | 0 | 0 | 0 | 0 |                            | unknown
          """)
  void theCauseIsWhereMostOfTheTimeWent(
      long cpu,
      long faults,
      long pauses,
      long pauseMillis,
      int runnable,
      int blocked,
      int parked,
      int asleep,
      String parkedOn,
      String cause) {
    var signs = new Vitals.Signs();
    signs.faults = faults;
    signs.gcPauses = pauses;
    signs.gcPauseNanos = pauseMillis * MS;
    signs.runnable = runnable;
    signs.blocked = blocked;
    signs.parked = parked;
    signs.asleep = asleep;
    assertThat(Cause.of(10 * MS, cpu * MS, signs, String.valueOf(parkedOn))).isEqualTo(cause);
  }

  private static List<Long> millis(RegionStats stats) {
    return stats.slowCalls().stream().map(call -> call.nanos() / MS).toList();
  }
}
