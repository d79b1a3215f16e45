package dev.tickmark.export;

/** The part of a timeline to export, in nanoseconds from its start, both ends included. */
public record Window(long from, long to) {
  /** The whole. */
  public static final Window ALL = new Window(0, Long.MAX_VALUE);

  /** Returns whether a moment lies in it. */
  public boolean contains(long time) {
    return time >= from && time <= to;
  }

  /** Returns whether any of a span does. */
  public boolean meets(long start, long end) {
    return end >= from && start <= to;
  }
}
