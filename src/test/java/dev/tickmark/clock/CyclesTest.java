package dev.tickmark.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class CyclesTest {
  @Test
  void aSleepLastsAsLongAsTheOsClockSays() throws InterruptedException {
    long outerStart = System.nanoTime();
    long start = Cycles.now();
    long innerStart = System.nanoTime();
    Thread.sleep(20);
    long inner = System.nanoTime() - innerStart;
    long end = Cycles.now();
    long outer = System.nanoTime() - outerStart;

    assertThat(Cycles.toNanos(end - start)).isBetween(inner * 99 / 100, outer * 101 / 100);
    assertThat(Cycles.nanosBetween(start, end)).isBetween(inner * 99 / 100, outer * 101 / 100);
  }

  @Test
  void theFrequencyIsOneSecondOfCycles() {
    assertThat(Cycles.toMicros(Cycles.frequency())).isCloseTo(1_000_000, withinPercentage(0.1));
  }

  @Test
  void secondsAndMicrosAreOneTimer() {
    long before = Cycles.micros();
    double seconds = Cycles.seconds();
    long after = Cycles.micros();

    assertThat(before).isNotNegative();
    assertThat(seconds).isBetween(before / 1e6, (after + 1) / 1e6);
    assertThat(Cycles.resolutionSeconds()).isBetween(1e-9, 0.02);
  }

  @Test
  void aNegativeDurationIsZeroAndIsCounted() {
    long clamped = Cycles.info().clampedDurations();

    assertThat(Cycles.toNanos(-1)).isZero();
    assertThat(Cycles.toMicros(Long.MIN_VALUE)).isZero();
    assertThat(Cycles.info().clampedDurations()).isEqualTo(clamped + 2);
  }
}
