package dev.tickmark.perthread;

/**
 * Puts a cache line between a subclass's fields and whatever the collector places before it, so
 * that two threads' hot fields never share a line.
 */
@SuppressWarnings("unused")
public abstract class Padded {
  // The int fills the gap after the header, where the JVM would otherwise put a subclass's field.
  private int p0;
  private long p1, p2, p3, p4, p5, p6;

  /** For subclasses. */
  protected Padded() {}
}
