package dev.tickmark.clock;

import java.time.Duration;

/** A counter and a reference clock that move only when they are read or told to. */
final class FakeMachine {
  private static final long READ_NANOS = 20;

  private long hz;
  private double referenceSpeed = 1;
  private long trueNanos;
  private long ticksAtChange;
  private long nanosAtChange;
  private long jumpAtNanos = Long.MAX_VALUE;
  private long jumpTicks;

  FakeMachine(long hz) {
    this.hz = hz;
  }

  long counter() {
    trueNanos += READ_NANOS;
    return ticks();
  }

  long referenceNanos() {
    trueNanos += READ_NANOS;
    return Math.round(trueNanos * referenceSpeed);
  }

  Timebase timebase() {
    return new Timebase(this::counter, this::referenceNanos);
  }

  /** Returns a timebase that has been checked for a few seconds. */
  Timebase settledTimebase() {
    Timebase timebase = timebase();
    timebase.check();
    runChecking(timebase, 3);
    return timebase;
  }

  void runChecking(Timebase timebase, int seconds) {
    for (int i = 0; i < seconds; i++) {
      pass(Duration.ofSeconds(1));
      timebase.check();
    }
  }

  void pass(Duration time) {
    trueNanos += time.toNanos();
  }

  void setCounter(long ticks) {
    ticksAtChange = ticks;
    nanosAtChange = trueNanos;
  }

  void setHz(long newHz) {
    setCounter(ticks());
    hz = newHz;
  }

  void jumpAfter(Duration delay, long ticks) {
    jumpAtNanos = trueNanos + delay.toNanos();
    jumpTicks = ticks;
  }

  /** Only before the first reading, or the reference would step. */
  void skewReference(int ppm) {
    referenceSpeed = 1 + ppm / 1e6;
  }

  private long ticks() {
    long ticks = ticksAtChange + (long) ((trueNanos - nanosAtChange) * (hz / 1e9));
    return trueNanos >= jumpAtNanos ? ticks + jumpTicks : ticks;
  }
}
