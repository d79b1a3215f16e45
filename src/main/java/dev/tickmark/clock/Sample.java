package dev.tickmark.clock;

/** The counter and the reference clock at one moment. */
record Sample(long ticks, long nanos) {
  /** Returns the counter's mean rate since {@code earlier}. */
  double hzSince(Sample earlier) {
    return (ticks - earlier.ticks) * 1e9 / (nanos - earlier.nanos);
  }

  /** Returns how far, at {@code hz}, the counter has run ahead of the reference since then. */
  double leadNanosSince(Sample earlier, long hz) {
    return (ticks - earlier.ticks) * 1e9 / hz - (nanos - earlier.nanos);
  }
}
