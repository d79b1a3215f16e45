package dev.tickmark.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.time.Duration;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class RateTest {
  @Example
  void aYearAndASecondComeOutExactly() {
    assertThat(new Rate(3_000_000_000L).toNanos(94_608_000_000_000_000L))
        .isEqualTo(Duration.ofDays(365).toNanos());
    assertThat(new Rate(19_200_000).toNanos(19_200_000)).isEqualTo(1_000_000_000);
  }

  @Property(seed = "1", tries = 5000)
  void conversionIsANeighbourOfTheTrueQuotientOrSaturates(
      @ForAll @LongRange(min = 1000, max = 20_000_000_000L) long hz,
      @ForAll @LongRange(min = 0) long ticks) {
    BigInteger[] exact =
        BigInteger.valueOf(ticks)
            .multiply(BigInteger.valueOf(1_000_000_000))
            .divideAndRemainder(BigInteger.valueOf(hz));
    BigInteger ceiling = exact[0].add(BigInteger.valueOf(exact[1].signum()));

    assertThat(new Rate(hz).toNanos(ticks)).isBetween(saturate(exact[0]), saturate(ceiling));
  }

  @Property(seed = "2")
  void wholeSecondsAreExact(
      @ForAll @LongRange(min = 1000, max = 20_000_000_000L) long hz,
      @ForAll @LongRange(max = 400_000_000) long seconds) {
    assertThat(new Rate(hz).toNanos(seconds * hz)).isEqualTo(seconds * 1_000_000_000);
  }

  @Property(seed = "3", tries = 5000)
  void theShortCutForBriefSpansIsWithinANanosecond(
      @ForAll @LongRange(min = 1000, max = 20_000_000_000L) long hz,
      @ForAll @LongRange(min = 0) long any) {
    var rate = new Rate(hz);
    for (long ticks : new long[] {any % rate.briefTicks, rate.briefTicks}) {
      long exact = ticks * 1_000_000_000 / hz;
      assertThat(rate.briefToNanos(ticks)).isBetween(exact, exact + 1);
    }
  }

  private static long saturate(BigInteger value) {
    return value.min(BigInteger.valueOf(Long.MAX_VALUE)).longValueExact();
  }
}
