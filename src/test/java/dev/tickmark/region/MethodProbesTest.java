package dev.tickmark.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tickmark.clock.Cycles;
import java.util.List;
import org.junit.jupiter.api.Test;

class MethodProbesTest {
  @Test
  void samplingKeepsCountsExactAndTotalsAndTheCallersSelfTimeUnbiased() {
    int caller = MethodProbes.register("sampled.caller");
    int callee = MethodProbes.register("sampled.callee");
    MethodProbes.sample(callee, 3);
    int calls = 80_000;

    // Each token is moved back, so that the calls take times that dwarf the test's own.
    long tick = Cycles.frequency() << 6;
    Object thread = MethodProbes.thread();
    long outerMark = MethodProbes.mark(thread);
    long outerToken = MethodProbes.enter(thread, caller) - 2L * calls * tick;
    for (int i = 0; i < calls; i++) {
      long mark = MethodProbes.mark(thread);
      long token = MethodProbes.enter(thread, callee);
      token -= (token & 31) == 3 ? 2L * (i % 2) * tick : 0;
      if (i % 10 == 0) {
        MethodProbes.fail(thread, callee, mark, token);
      } else {
        MethodProbes.exit(thread, callee, mark, token);
      }
    }
    MethodProbes.exit(thread, caller, outerMark, outerToken);

    RegionStats sampled = Region.named("sampled.callee").stats();
    assertThat(List.of(sampled.count(), sampled.errors())).containsExactly(80_000L, 8000L);
    assertThat(sampled.timedCount()).isCloseTo(calls / 8, withinPercentage(10));
    assertThat(sampled.totalNanos()).isCloseTo(calls * 1_000_000_000L, withinPercentage(10));
    assertThat(Region.named("sampled.caller").stats().selfNanos())
        .isCloseTo(calls * 1_000_000_000L, withinPercentage(10));
  }
}
