package dev.tickmark.micrometer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickmark.counter.Counter;
import dev.tickmark.counter.Library;
import dev.tickmark.counter.Mode;
import dev.tickmark.region.Region;
import dev.tickmark.region.Stats;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TickmarkMetricsTest {
  private final SimpleMeterRegistry registry = new SimpleMeterRegistry();

  @Test
  void regionsAndCountersAppearThoughTheyAreCreatedLater() {
    Region early = Region.named("binder.early");
    early.recordNanos(40);
    try (TickmarkMetrics binder = new TickmarkMetrics()) {
      binder.bindTo(registry);
      early.recordNanos(60);
      Region late = Region.named("binder.late");
      late.fail(late.start());
      Counter.named("binder::hits").add(3);
      Library.named("binder").register("size", Mode.INSTANT, new AtomicLong(9));
      binder.refresh();

      var timer = registry.get("tickmark.region").tag("region", "binder.early").functionTimer();
      assertThat(List.of(timer.count(), timer.totalTime(NANOSECONDS))).containsExactly(2.0, 100.0);
      assertThat(median("binder.early")).isCloseTo(40, within(0.01));
      assertThat(
              registry
                  .get("tickmark.region.errors")
                  .tag("region", "binder.late")
                  .functionCounter()
                  .count())
          .isOne();
      assertThat(
              registry
                  .get("tickmark.counter")
                  .tag("counter", "binder::hits")
                  .functionCounter()
                  .count())
          .isEqualTo(3);
      assertThat(registry.get("tickmark.gauge").tag("counter", "binder::size").gauge().value())
          .isEqualTo(9);
    }
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void percentilesAreThoseOfTwoWindows() {
    RegionFigures figures = new RegionFigures(Stats.of("r"));
    figures.add(Stats.of("r", 70), false);
    figures.add(Stats.of("r"), true);
    assertThat(figures.recentNanos(50)).isEqualTo(70);

    figures.add(Stats.of("r"), true);

    assertThat(figures.recentNanos(50)).isNaN();
  }

  private double median(String region) {
    return registry
        .get("tickmark.region.percentile")
        .tags("region", region, "percent", "50")
        .timeGauge()
        .value(NANOSECONDS);
  }
}
