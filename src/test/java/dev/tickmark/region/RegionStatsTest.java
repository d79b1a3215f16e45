package dev.tickmark.region;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.HdrHistogram.Histogram;

class RegionStatsTest {
  /** Spread evenly over the powers of two, from nanoseconds to weeks. */
  @Provide
  Arbitrary<List<Long>> durations() {
    return Arbitraries.integers()
        .between(0, 52)
        .flatMap(bits -> Arbitraries.longs().between((1L << bits) / 2, (1L << bits) - 1))
        .list()
        .ofMinSize(1)
        .ofMaxSize(300);
  }

  @Property(seed = "1", tries = 200)
  void countTotalAndExtremesAreExact(@ForAll("durations") List<Long> durations) {
    RegionStats stats = Regions.holding(durations).stats();
    List<Long> sorted = durations.stream().sorted().toList();

    assertThat(stats.count()).isEqualTo(durations.size());
    assertThat(BigInteger.valueOf(stats.totalNanos()))
        .isEqualTo(
            sorted.stream().map(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::add));
    assertThat(stats.minNanos()).isEqualTo(sorted.get(0));
    assertThat(stats.maxNanos()).isEqualTo(sorted.get(sorted.size() - 1));
  }

  /** Sixty-fourths are exact in binary, so both histograms mean the same rank. */
  @Property(seed = "2", tries = 100)
  void percentilesAreWithinOnePercentOfHdrHistograms(@ForAll("durations") List<Long> durations) {
    RegionStats stats = Regions.holding(durations).stats();
    Histogram exported = stats.toHistogram();
    var expected = new Histogram(Buckets.MAX_NANOS, 3);
    durations.forEach(expected::recordValue);

    assertThat(exported.getTotalCount()).isEqualTo(durations.size());
    for (int sixtyFourths = 0; sixtyFourths <= 64; sixtyFourths += 3) {
      double percent = sixtyFourths * 100.0 / 64;
      long value = expected.getValueAtPercentile(percent);
      assertThat(stats.percentileNanos(percent)).isCloseTo(value, within(value / 100));
      assertThat(exported.getValueAtPercentile(percent)).isCloseTo(value, within(value / 100));
    }
  }

  @Property(seed = "3", tries = 100)
  void mergingGivesWhatOneRegionWouldHave(
      @ForAll("durations") List<Long> some, @ForAll("durations") List<Long> others) {
    var tally = new Tally();
    tally.add(Regions.holding(some).stats());
    tally.add(Regions.holding(others).stats());
    RegionStats all =
        Regions.holding(Stream.concat(some.stream(), others.stream()).toList()).stats();

    assertThat(tally.stats(all.name())).usingRecursiveComparison().isEqualTo(all);
  }

  @Property(seed = "4", tries = 30)
  void theTotalSaturatesAndNeverWraps(@ForAll @IntRange(min = 2000, max = 9000) int calls) {
    BigInteger exact = BigInteger.valueOf(Buckets.MAX_NANOS).multiply(BigInteger.valueOf(calls));

    assertThat(Regions.holding(nCopies(calls, Long.MAX_VALUE)).stats().totalNanos())
        .isEqualTo(exact.min(BigInteger.valueOf(Long.MAX_VALUE)).longValueExact());
  }

  @Example
  void everyBucketHoldsOnlyDurationsWithinAHundredthOfItsMidpoint() {
    for (int bucket = 0; bucket < Buckets.COUNT; bucket++) {
      long midpoint = Buckets.midpoint(bucket);
      assertThat(Buckets.of(midpoint)).isEqualTo(bucket);
      assertThat(Buckets.of(midpoint + midpoint / 100 + 1)).isGreaterThan(bucket);
      assertThat(bucket == 0 ? -1 : Buckets.of(midpoint - midpoint / 100 - 1)).isLessThan(bucket);
    }
    assertThat(Buckets.of(Buckets.MAX_NANOS)).isEqualTo(Buckets.COUNT - 1);
  }

  @Example
  void durationsOutOfRangeAreClampedAndCounted() {
    RegionStats stats = Regions.holding(List.of(-1L, 0L, Long.MAX_VALUE, Long.MIN_VALUE)).stats();

    assertThat(stats.count()).isEqualTo(4);
    assertThat(stats.clampedCount()).isEqualTo(3);
    assertThat(stats.minNanos()).isZero();
    assertThat(stats.totalNanos()).isEqualTo(stats.maxNanos()).isEqualTo(Buckets.MAX_NANOS);
  }

  @Example
  void everyPercentileOfEqualValuesIsThatValue() {
    RegionStats stats = Regions.holding(nCopies(100, 123_457L)).stats();
    for (int percent = 0; percent <= 100; percent++) {
      assertThat(stats.percentileNanos(percent)).isEqualTo(123_457);
    }
  }

  @Example
  void oneSlowCallInAHundredThousandIsTheMaximumAndNoMore() {
    Region region = Regions.holding(nCopies(99_999, 1000L));
    region.recordNanos(1_000_000_000);
    RegionStats stats = region.stats();

    assertThat(stats.percentileNanos(50)).isBetween(1000L, 1010L);
    assertThat(stats.percentileNanos(99.999)).isBetween(1000L, 1010L);
    assertThat(stats.percentileNanos(99.9991)).isEqualTo(stats.maxNanos()).isEqualTo(1_000_000_000);
  }

  @Example
  void aBucketCountsPastTwoToThe31() {
    Region region = Regions.fresh();
    int weight = 1 << 30;
    for (int i = 0; i < 9; i++) {
      ThreadRegions.TABLE.current().add(region.id, 1000, weight, 1000L * weight, 0, 0, null);
    }
    region.recordNanos(10);
    region.recordNanos(1_000_000);

    assertThat(region.stats().toHistogram().getTotalCount()).isEqualTo(9L * weight + 2);
    assertThat(region.stats().percentileNanos(99.9)).isCloseTo(1000, withinPercentage(1));
  }

  @Example
  void aPercentileOutOfRangeIsRefused() {
    RegionStats stats = Regions.fresh().stats();
    for (double percent : new double[] {-1, 100.1, Double.NaN}) {
      assertThatIllegalArgumentException().isThrownBy(() -> stats.percentileNanos(percent));
    }
  }
}
