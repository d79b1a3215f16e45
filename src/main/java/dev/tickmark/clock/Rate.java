package dev.tickmark.clock;

import java.math.BigInteger;

/**
 * A frequency, prepared for turning ticks into nanoseconds without a division.
 *
 * <p>Nanoseconds per tick are held as 64.64 fixed point, rounded up. For any count of ticks the
 * product is then less than half a nanosecond too high before it is truncated, so a whole number of
 * nanoseconds comes out exactly, and anything else as one of its two neighbours.
 */
final class Rate {
  private static final BigInteger NANOS_PER_SECOND = BigInteger.valueOf(1_000_000_000);

  /** Durations under this, which is nearly all, convert with a single 64-bit multiplication. */
  static final long BRIEF_NANOS = 10_000_000;

  private static final int BRIEF_SHIFT = 39;

  final long hz;
  final long briefTicks;
  private final long briefMultiplier;
  private final long whole;
  private final long fraction;
  private final long maxTicks;

  Rate(long hz) {
    this.hz = hz;
    BigInteger bigHz = BigInteger.valueOf(hz);
    BigInteger nanosPerTick =
        NANOS_PER_SECOND.shiftLeft(64).add(bigHz).subtract(BigInteger.ONE).divide(bigHz);
    fraction = nanosPerTick.longValue();
    // multiplyHigh is signed: it takes a fraction of a half or more as that fraction less one.
    whole = nanosPerTick.shiftRight(64).longValue() + (fraction < 0 ? 1 : 0);
    briefTicks = hz / (1_000_000_000 / BRIEF_NANOS);
    briefMultiplier = nanosPerTick.shiftRight(64 - BRIEF_SHIFT).longValue() + 1;
    BigInteger longest = BigInteger.valueOf(Long.MAX_VALUE);
    maxTicks = longest.multiply(bigHz).divide(NANOS_PER_SECOND).min(longest).longValue();
  }

  /** Converts from 0 to {@link #briefTicks} ticks. */
  long briefToNanos(long ticks) {
    return (ticks * briefMultiplier) >>> BRIEF_SHIFT;
  }

  /** Converts ticks that are not negative, saturating at {@code Long.MAX_VALUE}. */
  long toNanos(long ticks) {
    return ticks <= maxTicks ? ticks * whole + Math.multiplyHigh(ticks, fraction) : Long.MAX_VALUE;
  }
}
