package dev.tickmark.clock;

/**
 * A clock that stands in for the hardware's, in a trace's container or in a region under test.
 *
 * @see SimulatedClock
 */
public interface TickClock {
  /** Returns the ticks since the clock's start. It never goes backwards. */
  long now();

  /** Returns the resolution, which never changes. */
  long ticksPerSecond();

  /**
   * Says that the real time since the last call of any method was not the application's. Tickmark
   * calls this when it has finished with a reading, so that a clock can leave the tracer out.
   */
  default void resume() {}

  /** Converts ticks to the nearest nanosecond. */
  default long toNanos(long ticks) {
    long hz = ticksPerSecond();
    return ticks / hz * 1_000_000_000 + Math.round((double) (ticks % hz) * (1e9 / (double) hz));
  }
}
