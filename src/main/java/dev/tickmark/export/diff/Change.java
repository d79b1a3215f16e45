package dev.tickmark.export.diff;

/**
 * How one statistic of one region changed.
 *
 * @param baseNanos negative if it is unavailable, as is {@code newNanos}
 * @param low the least that the true ratio of new to base may be; NaN if there were too few calls
 * @param high the most, likewise
 */
public record Change(double baseNanos, double newNanos, double low, double high) {
  private static final double NOTABLE = 1.05;
  private static final double ALIKE = 1.10;

  /** The variance that rounding both figures to a histogram's buckets adds. */
  private static final double BUCKET_VARIANCE = 2 / (64.0 * 64 * 12);

  /**
   * Compares by Welch's test, whose interval misses the truth with the probability {@code risk}.
   */
  static Change of(Estimate base, Estimate next, double risk) {
    if (!base.isSound() || !next.isSound()) {
      return new Change(base.nanos(), next.nanos(), Double.NaN, Double.NaN);
    }
    double a = base.variance() + BUCKET_VARIANCE / 2;
    double b = next.variance() + BUCKET_VARIANCE / 2;
    double degrees =
        (a + b) * (a + b) / (a * a / (base.batches() - 1) + b * b / (next.batches() - 1));
    double margin = StudentT.critical((int) degrees, risk) * Math.sqrt(a + b);
    double log = Estimate.log(next.nanos()) - Estimate.log(base.nanos());
    return new Change(base.nanos(), next.nanos(), Math.exp(log - margin), Math.exp(log + margin));
  }

  /** Returns new over base, or NaN if either is unavailable. */
  public double ratio() {
    return baseNanos < 0 || newNanos < 0
        ? Double.NaN
        : Math.max(1, newNanos) / Math.max(1, baseNanos);
  }

  /** Returns whether there were calls enough to know the noise. */
  public boolean isJudged() {
    return !Double.isNaN(low);
  }

  /** Returns what it shows. */
  public Verdict verdict() {
    if (low > 1 && ratio() > NOTABLE) {
      return Verdict.WORSE;
    } else if (high < 1 && ratio() < 1 / NOTABLE) {
      return Verdict.BETTER;
    }
    return low > 1 / ALIKE && high < ALIKE ? Verdict.SAME : Verdict.INCONCLUSIVE;
  }
}
