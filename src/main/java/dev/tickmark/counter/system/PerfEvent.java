package dev.tickmark.counter.system;

import dev.tickmark.counter.Event;
import dev.tickmark.counter.Mode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event that {@code perf_event_open} counts.
 *
 * @param name perf's name for it
 * @param type the kernel's {@code perf_type_id}
 * @param config which event of that type
 * @param scope the processor modes to count in
 * @param description what it counts
 */
public record PerfEvent(String name, int type, long config, Scope scope, String description) {
  /** The processor modes to count in. */
  public enum Scope {
    /** User mode alone. */
    USER,
    /** The kernel too, where that is allowed. */
    WIDEST,
    /** The kernel too, or not at all: the event happens there, and would silently read 0. */
    NEEDS_KERNEL
  }

  static final int HARDWARE = 0;
  static final int SOFTWARE = 1;
  static final int CACHE = 3;
  static final int RAW = 4;

  /** Counts nothing, but its page changes whenever the thread is scheduled. */
  static final PerfEvent DUMMY = new PerfEvent("dummy", SOFTWARE, 9, Scope.USER, "");

  private static final long MISSES = 1 << 16;

  private static final List<PerfEvent> ALL =
      List.of(
          hardware("cycles", HARDWARE, 0, "Core cycles, at the core's own speed"),
          hardware("instructions", HARDWARE, 1, "Instructions retired"),
          hardware("cache-references", HARDWARE, 2, "Accesses, usually to the last-level cache"),
          hardware("cache-misses", HARDWARE, 3, "Misses, usually in the last-level cache"),
          hardware("branches", HARDWARE, 4, "Branches retired"),
          hardware("branch-misses", HARDWARE, 5, "Branches mispredicted"),
          hardware("stalled-cycles-frontend", HARDWARE, 7, "Cycles stalled in issuing"),
          hardware("stalled-cycles-backend", HARDWARE, 8, "Cycles stalled in retiring"),
          hardware("ref-cycles", HARDWARE, 9, "Cycles at a fixed rate while the core runs"),
          hardware("L1-dcache-loads", CACHE, 0, "Loads from the level 1 data cache"),
          hardware("L1-dcache-load-misses", CACHE, MISSES, "Loads that missed it"),
          hardware("L1-icache-load-misses", CACHE, 1 | MISSES, "Level 1 instruction cache misses"),
          hardware("LLC-loads", CACHE, 2, "Loads from the last-level cache"),
          hardware("LLC-load-misses", CACHE, 2 | MISSES, "Loads that missed it"),
          hardware("dTLB-load-misses", CACHE, 3 | MISSES, "Loads that missed the data TLB"),
          hardware(
              "iTLB-load-misses", CACHE, 4 | MISSES, "Fetches that missed the instruction TLB"),
          new PerfEvent("cpu-migrations", SOFTWARE, 4, Scope.NEEDS_KERNEL, "Moves to another CPU"),
          new PerfEvent("page-faults:u", SOFTWARE, 2, Scope.USER, "Page faults in user mode"),
          new PerfEvent("minor-faults:u", SOFTWARE, 5, Scope.USER, "Minor faults in user mode"),
          new PerfEvent("major-faults:u", SOFTWARE, 6, Scope.USER, "Major faults in user mode"));

  private static final Map<String, String> ALIASES =
      Map.of(
          "cpu-cycles",
          "cycles",
          "branch-instructions",
          "branches",
          "migrations",
          "cpu-migrations");

  /** Returns the events that have names of their own. */
  public static List<PerfEvent> all() {
    return ALL;
  }

  static @Nullable PerfEvent named(String name) {
    String usual = ALIASES.getOrDefault(name, name);
    for (PerfEvent event : ALL) {
      if (event.name.equals(usual)) {
        return event;
      }
    }
    if (name.matches("r[0-9a-fA-F]{1,16}")) {
      return hardware(name, RAW, Long.parseUnsignedLong(name.substring(1), 16), "A raw code");
    }
    PerfEvent wide = name.endsWith(":u") ? named(name.substring(0, name.length() - 2)) : null;
    return wide == null || wide.scope != Scope.WIDEST
        ? null
        : new PerfEvent(name, wide.type, wide.config, Scope.USER, wide.description);
  }

  /** Tries the event, and returns its entry in a list. */
  public Event describe() {
    PerfOpener.Opened trial = PerfOpener.SYSTEM.probe(this);
    boolean narrowed = trial.failure() == null && trial.userOnly() && scope != Scope.USER;
    return new Event(
        name,
        isHardware() ? Event.Origin.HARDWARE : Event.Origin.KERNEL,
        Mode.DELTA,
        narrowed ? description + " (user mode only, for this user)" : description,
        trial.failure());
  }

  boolean isHardware() {
    return type != SOFTWARE;
  }

  private static PerfEvent hardware(String name, int type, long config, String description) {
    return new PerfEvent(name, type, config, Scope.WIDEST, description);
  }
}
