package dev.tickmark.region;

/**
 * How much of something a region's calls used. It covers only the calls that could be measured: not
 * those on a virtual thread, nor those that ended on another thread than they began on. Where the
 * agent sampled, all three figures are estimates for all the calls.
 *
 * @param name {@link #CPU}, {@link #SWITCHES}, {@link #ALLOC}, or the name of any other event
 * @param total the sum over the calls that are covered, nested regions included
 * @param calls how many calls are covered
 * @param wallNanos how long those calls took; less the total of {@code cpu}, their time off the CPU
 */
public record Measure(String name, long total, long calls, long wallNanos) {
  /** Nanoseconds on the CPU. */
  public static final String CPU = "cpu";

  /** Times that the thread left its CPU. */
  public static final String SWITCHES = "context-switches";

  /** Bytes allocated on the heap. */
  public static final String ALLOC = "alloc";

  /** Returns the mean of the calls that are covered. */
  public double perCall() {
    return (double) total / (double) calls;
  }

  Measure plus(Measure other, int sign) {
    return new Measure(
        name,
        total + sign * other.total,
        calls + sign * other.calls,
        wallNanos + sign * other.wallNanos);
  }
}
