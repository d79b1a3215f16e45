package dev.tickmark.micrometer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.library.CounterReader;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.platform.BackgroundThread;
import dev.tickmark.region.RegionReader;
import dev.tickmark.region.RegionStats;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;

/**
 * Shows every region and counter, present and future, in a Micrometer registry. In Spring Boot:
 *
 * <pre>{@code
 * @Bean MeterBinder tickmark() { return new TickmarkMetrics(); }
 * }</pre>
 *
 * <p>Calls never pass through Micrometer: a thread reads the figures once a second. Percentiles and
 * the maximum are those of the last one to two minutes.
 */
@SuppressWarnings("exports") // Micrometer is an automatic module
public final class TickmarkMetrics implements MeterBinder, AutoCloseable {
  private static final long PERIOD_NANOS = 1_000_000_000;
  private static final int PERIODS_PER_WINDOW = 60;
  private static final List<String> PERCENTS = List.of("50", "90", "99", "99.9");

  private final RegionReader regionReader = new RegionReader();
  private final CounterReader counterReader = new CounterReader();
  private final Map<String, RegionFigures> regions = new HashMap<>();
  private final Map<String, CounterValue> counters = new ConcurrentHashMap<>();
  private final IdentityHashMap<MeterRegistry, List<Meter>> meters = new IdentityHashMap<>();
  private volatile boolean closed;
  private int periods;

  /** Creates a binder that does nothing until it is bound. */
  public TickmarkMetrics() {}

  @Override
  public synchronized void bindTo(MeterRegistry registry) {
    if (meters.isEmpty()) {
      BackgroundThread.detached("micrometer", this::refreshUntilClosed).start();
    }
    meters.putIfAbsent(registry, new ArrayList<>());
    regions.forEach((name, figures) -> register(registry, name, figures));
    counters.values().forEach(counter -> register(registry, counter));
    refresh();
  }

  /** Takes the meters out of their registries, and ends the thread. */
  @Override
  public synchronized void close() {
    closed = true;
    meters.forEach((registry, own) -> own.forEach(registry::remove));
    meters.clear();
  }

  private void refreshUntilClosed() {
    Runnable refresh = this::refresh;
    while (!closed) {
      BackgroundThread.pause(PERIOD_NANOS);
      BackgroundThread.runGuarded(refresh);
    }
  }

  synchronized void refresh() {
    boolean newWindow = ++periods % PERIODS_PER_WINDOW == 0;
    // From totals, so that a round that fails leaves the counts right.
    for (RegionStats total : RegionReader.readTotals()) {
      RegionFigures figures = regions.get(total.name());
      if (figures == null) {
        RegionFigures added = new RegionFigures(total);
        regions.put(total.name(), added);
        meters.keySet().forEach(registry -> register(registry, total.name(), added));
      } else {
        figures.total = total;
      }
    }
    for (RegionStats calls : regionReader.read()) {
      RegionFigures figures = regions.get(calls.name());
      if (figures != null) {
        figures.add(calls, newWindow);
      }
    }
    for (CounterValue change : counterReader.read()) {
      boolean known = counters.containsKey(change.name());
      counters.merge(change.name(), change, CounterValue::followedBy);
      if (!known) {
        meters.keySet().forEach(registry -> register(registry, change));
      }
    }
  }

  private void register(MeterRegistry registry, String region, RegionFigures figures) {
    List<Meter> own = meters.computeIfAbsent(registry, same -> new ArrayList<>());
    own.add(
        FunctionTimer.builder(
                "tickmark.region",
                figures,
                all -> all.total.count(),
                all -> (double) all.total.totalNanos(),
                NANOSECONDS)
            .tag("region", region)
            .register(registry));
    own.add(
        FunctionCounter.builder(
                "tickmark.region.errors", figures, all -> (double) all.total.errors())
            .tag("region", region)
            .register(registry));
    own.add(
        TimeGauge.builder(
                "tickmark.region.longest", figures, NANOSECONDS, all -> all.recentNanos(100))
            .tag("region", region)
            .register(registry));
    for (String percent : PERCENTS) {
      own.add(
          TimeGauge.builder(
                  "tickmark.region.percentile",
                  figures,
                  NANOSECONDS,
                  all -> all.recentNanos(Double.parseDouble(percent)))
              .tags("region", region, "percent", percent)
              .register(registry));
    }
  }

  private void register(MeterRegistry registry, CounterValue counter) {
    String name = counter.name();
    ToDoubleFunction<Map<String, CounterValue>> value =
        all ->
            Objects.requireNonNullElse(all.getOrDefault(name, counter).value(), Double.NaN)
                .doubleValue();
    meters
        .computeIfAbsent(registry, same -> new ArrayList<>())
        .add(
            counter.mode() == Mode.DELTA
                ? FunctionCounter.builder("tickmark.counter", counters, value)
                    .tag("counter", name)
                    .register(registry)
                : Gauge.builder("tickmark.gauge", counters, value)
                    .tag("counter", name)
                    .register(registry));
  }
}
