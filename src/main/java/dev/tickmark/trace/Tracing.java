package dev.tickmark.trace;

import dev.tickmark.trace.buffer.Tracer;

/** How much of a timeline a recording keeps, beside its figures. */
public enum Tracing {
  /** None. */
  OFF,
  /** Every call of every region, and all that {@linkplain Container containers} do. */
  ALL,
  /**
   * The same, as a flight recorder: the last five seconds stay in memory, and are written only when
   * a slow call is kept or {@link #writeRecent} is called.
   */
  RECENT;

  /** Has each flight recorder write, with its next interval, what it holds and the next 100 ms. */
  public static void writeRecent() {
    Tracer.requestRecent();
  }
}
