package dev.tickmark.region;

import dev.tickmark.text.Units;

/** Says in a few words where most of a slow call's time went. */
final class Cause {
  static final String UNKNOWN = "unknown";

  /** A fault takes from a quarter of a microsecond to several. */
  private static final long NANOS_PER_FAULT = 10_000;

  private static final double MOSTLY = 0.6;

  private Cause() {}

  /**
   * Weighs the evidence.
   *
   * @param cpuNanos the call's CPU time; negative if it is not known
   * @param parkedOn the name of the class that the thread was last seen parked on
   */
  static String of(long nanos, long cpuNanos, Vitals.Signs signs, String parkedOn) {
    if (cpuNanos >= nanos / 2) {
      boolean faulting = signs.faults > cpuNanos / NANOS_PER_FAULT;
      return faulting ? "page faults: about " + Units.count(signs.faults) : "computing";
    }
    int waiting = signs.blocked + signs.parked + signs.asleep;
    int sightings = waiting + signs.runnable;
    // A pause stops the lookout too, and may be too short for the JVM's milliseconds.
    boolean onlyAPause = signs.gcPauses > 0 && sightings == 0 && cpuNanos >= 0;
    if (signs.gcPauseNanos >= nanos / 2 || onlyAPause) {
      return "GC pause";
    } else if (cpuNanos < 0) {
      return UNKNOWN;
    } else if (sightings == 0) {
      return "off the CPU";
    } else if (2.0 * waiting / sightings < (double) (nanos - cpuNanos) / (double) nanos) {
      return "I/O, or no free CPU";
    } else if (Math.max(signs.blocked, Math.max(signs.parked, signs.asleep)) < MOSTLY * waiting) {
      return "several kinds of wait";
    } else if (signs.blocked >= Math.max(signs.parked, signs.asleep)) {
      return "lock: synchronized";
    }
    return signs.parked >= signs.asleep ? parked(parkedOn) : "sleep or wait";
  }

  /** A thread parks on a class that is nested in the one that users know. */
  private static String parked(String className) {
    String name = className.substring(className.lastIndexOf('.') + 1);
    if (name.endsWith("$ConditionObject")) {
      return "waiting on a Condition";
    }
    name = name.indexOf('$') > 0 ? name.substring(0, name.indexOf('$')) : name;
    return (name.endsWith("Lock") ? "lock: " : "waiting on a ") + name;
  }
}
