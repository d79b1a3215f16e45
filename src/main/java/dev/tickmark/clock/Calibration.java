package dev.tickmark.clock;

import java.util.Arrays;
import java.util.function.LongSupplier;

/** Measures a counter against a reference clock. */
record Calibration(LongSupplier counter, LongSupplier referenceNanos) {
  private static final int TRIES_PER_SAMPLE = 16;
  private static final int SEGMENTS = 5;
  private static final long SEGMENT_NANOS = 600_000;
  private static final double SEGMENT_TOLERANCE = 1e-3;

  /** Reads the reference between two counter reads, and keeps the try that was least disturbed. */
  Sample sample() {
    long narrowest = -1;
    long ticks = 0;
    long nanos = 0;
    for (int i = 0; i < TRIES_PER_SAMPLE; i++) {
      long before = counter.getAsLong();
      long reference = referenceNanos.getAsLong();
      long width = counter.getAsLong() - before;
      if (Long.compareUnsigned(width, narrowest) <= 0) {
        narrowest = width;
        ticks = before + width / 2;
        nanos = reference;
      }
    }
    return new Sample(ticks, nanos);
  }

  /**
   * Measures the rate in about three milliseconds. The time is cut into segments, and one whose
   * rate is far from the median, because the counter jumped in it, is left out.
   */
  long measureHz() {
    Sample[] ends = new Sample[SEGMENTS + 1];
    double[] rates = new double[SEGMENTS];
    ends[0] = sample();
    for (int i = 0; i < SEGMENTS; i++) {
      while (referenceNanos.getAsLong() - ends[i].nanos() < SEGMENT_NANOS) {
        Thread.onSpinWait();
      }
      ends[i + 1] = sample();
      rates[i] = ends[i + 1].hzSince(ends[i]);
    }
    double[] sorted = rates.clone();
    Arrays.sort(sorted);
    double median = sorted[SEGMENTS / 2];

    double ticks = 0;
    double nanos = 0;
    for (int i = 0; i < SEGMENTS; i++) {
      if (Math.abs(rates[i] - median) <= Math.abs(median) * SEGMENT_TOLERANCE) {
        ticks += (double) (ends[i + 1].ticks() - ends[i].ticks());
        nanos += (double) (ends[i + 1].nanos() - ends[i].nanos());
      }
    }
    return Math.round(ticks * 1e9 / nanos);
  }
}
