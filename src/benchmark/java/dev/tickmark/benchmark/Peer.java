package dev.tickmark.benchmark;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.codahale.metrics.MetricRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.metrics.Aggregation;
import io.opentelemetry.sdk.metrics.InstrumentType;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.AggregationTemporality;
import io.opentelemetry.sdk.metrics.export.CollectionRegistration;
import io.opentelemetry.sdk.metrics.export.MetricReader;
import io.prometheus.metrics.core.metrics.Histogram;
import java.util.function.LongConsumer;
import org.HdrHistogram.Recorder;

/**
 * Other ways to get percentiles, each safe for many threads and set up as its users would. Where a
 * library leaves a choice, it gets the quicker one.
 */
enum Peer {
  /** Tickmark's 1% precision. A fixed range spares the recorder its resizing. */
  HDR_HISTOGRAM("HdrHistogram Recorder") {
    @Override
    LongConsumer histogram(String name) {
      return new Recorder(HOURS.toNanos(1), 2)::recordValue;
    }
  },

  /** The default: sixteen buckets, which give only coarse percentiles. */
  OPEN_TELEMETRY_EXPLICIT("OpenTelemetry, explicit buckets") {
    @Override
    LongConsumer histogram(String name) {
      return openTelemetry(name, Aggregation.explicitBucketHistogram());
    }
  },

  OPEN_TELEMETRY_EXPONENTIAL("OpenTelemetry, exponential") {
    @Override
    LongConsumer histogram(String name) {
      return openTelemetry(name, Aggregation.base2ExponentialBucketHistogram());
    }
  },

  PROMETHEUS("Prometheus native histogram") {
    @Override
    LongConsumer histogram(String name) {
      var histogram = Histogram.builder().name(name).nativeOnly().withoutExemplars().register();
      return nanos -> histogram.observe(nanos / 1e9);
    }
  },

  MICROMETER("Micrometer timer") {
    @Override
    LongConsumer histogram(String name) {
      var registry = new SimpleMeterRegistry();
      var timer = Timer.builder(name).publishPercentiles(0.5, 0.99, 0.999).register(registry);
      return nanos -> timer.record(nanos, NANOSECONDS);
    }
  },

  DROPWIZARD("Dropwizard timer") {
    @Override
    LongConsumer histogram(String name) {
      var timer = new MetricRegistry().timer(name);
      return nanos -> timer.update(nanos, NANOSECONDS);
    }
  };

  final String label;

  Peer(String label) {
    this.label = label;
  }

  /** Returns a new histogram of nanoseconds. */
  abstract LongConsumer histogram(String name);

  private static LongConsumer openTelemetry(String name, Aggregation aggregation) {
    var provider =
        SdkMeterProvider.builder().registerMetricReader(new IdleReader(aggregation)).build();
    return provider.get("benchmark").histogramBuilder(name).ofLongs().build()::record;
  }

  /** Without a reader, OpenTelemetry's instruments record nothing. */
  private record IdleReader(Aggregation aggregation) implements MetricReader {
    @Override
    public Aggregation getDefaultAggregation(InstrumentType type) {
      return aggregation;
    }

    @Override
    public AggregationTemporality getAggregationTemporality(InstrumentType type) {
      return AggregationTemporality.CUMULATIVE;
    }

    @Override
    public void register(CollectionRegistration registration) {}

    @Override
    public CompletableResultCode forceFlush() {
      return CompletableResultCode.ofSuccess();
    }

    @Override
    public CompletableResultCode shutdown() {
      return CompletableResultCode.ofSuccess();
    }
  }
}
