package dev.tickmark.counter;

/** How an {@link EventSet} reads an event. */
public enum Mode {
  /** A running total. A reader sees the change since it started, reset or accumulated. */
  DELTA,
  /** A level. A reader sees the value as it is now. */
  INSTANT
}
