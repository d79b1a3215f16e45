package dev.tickmark.clock;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimebaseTest {
  private static final long SECOND = 1_000_000_000;
  private static final long HZ = 2_500_000_000L;

  private final FakeMachine machine = new FakeMachine(HZ);

  /** A timebase is given no declared rate, so neither cpuinfo nor CNTFRQ can mislead it. */
  @ParameterizedTest
  @ValueSource(longs = {19_200_000, 24_000_000, 1_000_000_000, 2_400_000_000L, 5_700_000_000L})
  void theFirstRateIsWithin100PpmAndASecondLaterWithin1(long hz) {
    var machine = new FakeMachine(hz);
    Timebase timebase = machine.timebase();
    assertThat(timebase.hz()).isCloseTo(hz, withinPercentage(0.01));
    assertThat(ofNanos(timebase.elapsedNanos())).isLessThan(ofMillis(4));

    machine.runChecking(timebase, 1);
    assertThat(timebase.hz()).isCloseTo(hz, withinPercentage(0.0001));
    assertThat(timebase.incidents()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {381_381_672, -381_381_672, 10_000})
  void aJumpAtAnyMomentOfCalibrationLeavesTheRateRight(long ticks) {
    for (long nanos = 0; nanos < 3_100_000; nanos += nanos < 2000 ? 20 : 50_123) {
      var machine = new FakeMachine(HZ);
      machine.jumpAfter(ofNanos(nanos), ticks);
      assertThat(machine.timebase().hz()).as("at %d ns", nanos).isCloseTo(HZ, withinPercentage(.1));
    }
  }

  @Test
  void aCounterThatRestartsAfterSuspendGivesNoNegativeOrHugeTime() {
    machine.setCounter(1_000_000_000_000L);
    Timebase timebase = machine.settledTimebase();
    long elapsed = timebase.elapsedNanos();
    long start = machine.counter();

    machine.pass(ofSeconds(1));
    machine.setCounter(0);

    assertThat(timebase.elapsedNanos() - elapsed).isCloseTo(SECOND, within(1000L));
    assertThat(timebase.nanosBetween(start, machine.counter())).isEqualTo(-1);
    assertThat(timebase.clampedCount()).isOne();
    timebase.check();
    assertThat(timebase.incidents()).singleElement().asString().contains("jumped by -");
    assertThat(timeASecond(timebase)).isCloseTo(SECOND, within(1000L));
  }

  @Test
  void aForwardJumpIsLeftOutOfASpanBeforeAndAfterItIsNoticed() {
    Timebase timebase = machine.settledTimebase();
    long start = machine.counter();
    machine.jumpAfter(ofMillis(100), 3600 * HZ);
    machine.pass(ofSeconds(1));
    long end = machine.counter();

    assertThat(timebase.nanosBetween(start, end)).isCloseTo(SECOND, withinPercentage(0.1));
    timebase.check();
    assertThat(timebase.nanosBetween(start, end)).isCloseTo(SECOND, withinPercentage(0.1));
    assertThat(timeASecond(timebase)).isCloseTo(SECOND, within(1000L));
  }

  @Test
  void aSpanThatEndedBeforeAJumpKeepsItsLength() {
    Timebase timebase = machine.settledTimebase();
    long start = machine.counter();
    machine.runChecking(timebase, 10);
    long end = machine.counter();
    machine.jumpAfter(ofMillis(100), 2 * HZ);
    machine.runChecking(timebase, 1);

    assertThat(timebase.nanosBetween(start, end)).isCloseTo(10 * SECOND, withinPercentage(0.01));
  }

  @Test
  void afterMigrationOneCheckFindsAndReportsTheNewRate() {
    Timebase timebase = machine.settledTimebase();
    assertThat(timeASecond(timebase)).isCloseTo(SECOND, within(1000L));

    machine.setHz(3_000_000_000L);
    machine.runChecking(timebase, 1);

    assertThat(timeASecond(timebase)).isCloseTo(SECOND, withinPercentage(0.001));
    assertThat(timebase.incidents())
        .singleElement()
        .asString()
        .matches(".*rate changed from 2(49|50)\\d{7} Hz to (299|300)\\d{7} Hz");
  }

  @ParameterizedTest
  @ValueSource(ints = {100, -100})
  void anHourOfDriftingReferenceIsFollowedWithinAMillisecond(int ppm) {
    machine.skewReference(ppm);
    Timebase timebase = machine.settledTimebase();
    long first = timebase.elapsedNanos();
    long previous = first;
    long counted = 0;
    for (int second = 0; second < 3600; second++) {
      long start = machine.counter();
      machine.runChecking(timebase, 1);
      counted += timebase.nanosBetween(start, machine.counter());
      long now = timebase.elapsedNanos();
      assertThat(now).isGreaterThan(previous);
      previous = now;
    }
    assertThat(counted).isCloseTo(previous - first, within(1_000_000L));
    assertThat(timebase.incidents()).isEmpty();
  }

  @Test
  void aCounterThatStopsIsReportedInABoundedList() {
    Timebase timebase = machine.settledTimebase();
    machine.setHz(0);
    machine.runChecking(timebase, 20);

    assertThat(timebase.incidents()).hasSize(16).containsOnly("the counter has stopped");
    assertThat(timebase.hz()).isCloseTo(HZ, withinPercentage(0.001));
  }

  @Test
  void timeStartsAtZeroHoweverHighTheClockDoes() {
    var clock = new AtomicLong(1_800_000_000_000_000_000L);
    Timebase timebase = Timebase.ofReference(clock::get);
    assertThat(timebase.elapsedNanos()).isZero();

    clock.addAndGet(10);
    assertThat(timebase.elapsedNanos() / 1e9).isEqualTo(1e-8);
  }

  @Test
  void aSpanMayCrossTheCountersOverflow() {
    machine.setCounter(Long.MAX_VALUE - 7 * HZ / 2);
    Timebase timebase = machine.settledTimebase();

    assertThat(timeASecond(timebase)).isCloseTo(SECOND, within(1000L));
    assertThat(machine.counter()).isNegative();
    timebase.check();
    assertThat(timebase.incidents()).isEmpty();
  }

  private long timeASecond(Timebase timebase) {
    long start = machine.counter();
    machine.pass(ofSeconds(1));
    return timebase.nanosBetween(start, machine.counter());
  }
}
