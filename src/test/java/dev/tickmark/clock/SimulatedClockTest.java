package dev.tickmark.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulatedClockTest {
  private static final long GIGA = 1_000_000_000;

  private final AtomicLong real = new AtomicLong(12_345);
  private final SimulatedClock twiceAsFast = new SimulatedClock(GIGA, 1e9 / 2e9, real::get);

  @Test
  void computationIsScaledAndWhatIsNotTheApplicationsIsLeftOut() {
    real.addAndGet(GIGA / 2);
    assertThat(twiceAsFast.now()).isEqualTo(GIGA / 4);

    real.addAndGet(GIGA);
    twiceAsFast.resume();
    real.addAndGet(999);

    assertThat(twiceAsFast.now()).isEqualTo(GIGA / 4);
  }

  @Test
  void realWorkIsMeasuredInCycles() {
    SimulatedClock clock = SimulatedClock.measuring(GIGA, 1, 2);
    long start = System.nanoTime();
    while (System.nanoTime() - start < 2_000_000) {
      Thread.onSpinWait();
    }

    assertThat(clock.now()).isGreaterThan(990_000);
  }

  @Test
  void ticksAreWholeAndSleepTakesNoRealTime() {
    SimulatedClock clock = SimulatedClock.exact(GIGA);
    clock.sleep(Duration.ofDays(365).plusNanos(1));

    assertThat(clock.ticksPerSecond()).isEqualTo(GIGA);
    assertThat(clock.now()).isEqualTo(365 * 86_400 * GIGA + 1);
    assertThat(clock.poll() - clock.now()).isZero();
    assertThat(clock.now()).isEqualTo(365 * 86_400 * GIGA + 11);
  }

  @Test
  void aLoopThatPollsEndsAtAnyResolution() {
    SimulatedClock clock = SimulatedClock.exact(1000);
    int polls = 1;
    while (clock.poll() < 1) {
      polls++;
    }

    assertThat(polls).isEqualTo(100_000);
  }

  @Test
  void sleepingUntilAReadingReachesItAndNeverGoesBack() {
    SimulatedClock clock = SimulatedClock.exact(3);
    clock.sleepUntil(4);
    clock.sleepUntil(1);

    assertThat(clock.now()).isEqualTo(4);
    assertThat(clock.toNanos(4)).isEqualTo(1_333_333_333);
    assertThatIllegalArgumentException().isThrownBy(() -> SimulatedClock.exact(0));
  }

  @Test
  void aSampledLoopRunsFiveBodiesOfAHundredAndChargesForAll() {
    assertThat(runs(new SampledLoop(5, 0), twiceAsFast)).isEqualTo(5);
    assertThat(twiceAsFast.now()).isEqualTo(100 * 1000);
  }

  @Test
  void aSampledLoopStopsOnceItsMeanIsKnownAndMayBeShared() {
    SampledLoop shared = new SampledLoop(50, 0.01);
    SimulatedClock other = SimulatedClock.exact(GIGA);

    assertThat(runs(shared, twiceAsFast)).isEqualTo(2);
    assertThat(runs(shared, other)).isZero();
    assertThat(other.now()).isEqualTo(100 * 1000);
  }

  private long runs(SampledLoop loop, SimulatedClock clock) {
    return IntStream.range(0, 100).filter(i -> loop.run(clock, () -> real.addAndGet(2000))).count();
  }
}
