package dev.tickmark.region;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tickmark.clock.Cycles;
import dev.tickmark.clock.TickClock;
import dev.tickmark.trace.buffer.CallRing;
import dev.tickmark.trace.buffer.Tracer;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A named stretch of code whose every call is counted and timed.
 *
 * <pre>{@code
 * static final Region PARSE = Region.named("parse");
 *
 * try (var scope = PARSE.enter()) {   // nests, and so gives self time
 *   parse();
 * }
 *
 * long token = PARSE.start();         // may stop on another thread
 * future.thenRun(() -> PARSE.stop(token));
 * }</pre>
 *
 * <p>Every method is safe on any thread. Recording takes no lock and throws nothing. It allocates
 * only the first time that a thread meets a region, or a new power of two of its durations, and to
 * describe a slow call.
 */
public final class Region {
  /** The token of a call that is not being timed. */
  private static final long UNTIMED = 0;

  final int id;
  final Cells cells;
  private final String name;

  /** What the application's own code has asked for. */
  volatile Wish wish = Wish.NOTHING;

  volatile @Nullable TickClock clock;

  /** Null unless more is wanted than a plain timing. A thread may see a change late. */
  @Nullable Watch watch;

  Region(int id, String name) {
    this.id = id;
    this.name = name;
    cells = new Cells(id, name);
  }

  /**
   * Returns the region of this name, which is created on first use and lasts as long as the JVM.
   * Keep it in a constant.
   *
   * <p>A name has 1 to 2,048 characters, and there is room for 65,535 names. Past either limit this
   * logs one warning and returns the region {@code (other regions)}, so no call goes uncounted.
   */
  public static Region named(String name) {
    if (Switch.isOn()) {
      Rehearsal.perform();
    }
    return Registry.findOrOverflow(name);
  }

  /**
   * Switches all regions on or off; {@code -Dtickmark.enabled=false} starts with them off. A region
   * that is off costs nothing once compiled, but each change recompiles the code that uses regions,
   * so do not flip it for each request. A call is recorded if regions were on when it began.
   */
  public static void setEnabled(boolean enabled) {
    if (enabled) {
      Rehearsal.perform();
    }
    Switch.set(enabled);
  }

  /** Returns whether regions are on. */
  public static boolean isEnabled() {
    return Switch.isOn();
  }

  /** Returns the name. */
  public String name() {
    return name;
  }

  /**
   * Has each call from now on measured, in these and no other ways; see {@link
   * RegionStats#measure}. A measure that cannot be taken is logged once, and timing goes on.
   *
   * @param measures up to 14 of: {@code cpu}, which brings {@code context-switches} with it; {@code
   *     alloc}; {@code page-faults}; or any other name that an {@link
   *     dev.tickmark.counter.EventSet} takes
   * @return this region
   * @throws IllegalArgumentException if there are too many
   */
  public Region measure(String... measures) {
    if (measures.length > Wish.MAX_MEASURES) {
      throw new IllegalArgumentException(
          "A region takes at most " + Wish.MAX_MEASURES + " measures, not " + measures.length);
    }
    wish = new Wish(List.of(measures), wish.slowNanos());
    Watches.revise(this);
    return this;
  }

  /**
   * Has the worst of the calls that take this long kept, each with its cause and its stack; see
   * {@link RegionStats#slowCalls}. This also measures {@code cpu}.
   *
   * @return this region
   * @throws IllegalArgumentException unless the threshold is above zero
   */
  public Region keepSlowCalls(Duration threshold) {
    if (threshold.isNegative() || threshold.isZero()) {
      throw new IllegalArgumentException("A slow call must be longer than " + threshold);
    }
    wish = new Wish(wish.measures(), NANOSECONDS.convert(threshold));
    Watches.revise(this);
    return this;
  }

  /**
   * Times calls on another clock, for a test or a simulation, or with null on the hardware's again.
   * Change it only while no call is open. On another clock, calls are neither measured nor traced.
   *
   * @return this region
   */
  public Region useClock(@Nullable TickClock clock) {
    this.clock = clock;
    Watches.revise(this);
    return this;
  }

  /** Begins a call that ends when the scope is closed. */
  public Scope enter() {
    return Switch.isOn() ? Scope.enter(id, watch) : Scope.OFF;
  }

  /**
   * Begins a call, and returns the token for {@link #stop}. Such a call takes no part in nesting:
   * all of its time is self time, and none is taken from a scope around it.
   */
  public long start() {
    if (!Switch.isOn()) {
      return UNTIMED;
    }
    Watch watching = watch;
    if (watching == null) {
      return Cycles.now();
    }
    return watching.clock == null ? WatchedCalls.start(watching, id) : tokenOf(watching.clock);
  }

  /**
   * Ends a call, on any thread. A token of 0 stands for a call that never began, and is ignored.
   *
   * @return a token for a call, of any region, that begins where this one ends; so a chain of
   *     stages reads the clock once at each boundary. That call is measured only if its region has
   *     the same measures as this one.
   */
  public long stop(long token) {
    return stop(token, 0);
  }

  /** Does what {@link #stop} does, and counts the call among the region's errors. */
  public long fail(long token) {
    return stop(token, Cell.FAILED);
  }

  /** Records a call that was timed elsewhere. */
  public void recordNanos(long nanos) {
    if (Switch.isOn()) {
      record(nanos, 0, null);
    }
  }

  /** Returns the figures of all calls that have ended so far. */
  public RegionStats stats() {
    RegionStats stats = cells.read();
    cells.warnIfIncomplete(stats);
    return stats;
  }

  /** Returns the name. */
  @Override
  public String toString() {
    return name;
  }

  private long stop(long token, int flags) {
    if (token == UNTIMED) {
      return start();
    }
    Watch watching = watch;
    if (watching != null && watching.clock != null) {
      return stopOn(watching.clock, token, flags);
    }
    long end = Cycles.now();
    long nanos = Cycles.nanosBetween(token, end);
    record(
        nanos,
        flags,
        watching == null ? null : WatchedCalls.stop(watching, token, end, Cell.clamp(nanos)));
    if (Tracer.running() != null) {
      ThreadRegions.trace(
          ThreadRegions.TABLE.currentIfPlatform(), token, end, id, flags | CallRing.TOKEN);
    }
    return Switch.isOn() ? end : UNTIMED;
  }

  private long stopOn(TickClock other, long token, int flags) {
    long end = tokenOf(other);
    record(other.toNanos(end - token), flags, null);
    other.resume();
    return Switch.isOn() ? end : UNTIMED;
  }

  /** Another clock may well read 0, which is no token. */
  private static long tokenOf(TickClock other) {
    return other.now() + 1;
  }

  /** Records a call that takes no part in nesting. */
  void record(long measured, int flags, @Nullable Call call) {
    long nanos = Cell.clamp(measured);
    flags |= nanos == measured ? 0 : Cell.CLAMPED;
    Watch watching = watch;
    if (watching != null) {
      watching.keepIfSlow(id, nanos, call);
    }
    ThreadRegions thread = ThreadRegions.TABLE.currentIfPlatform();
    if (thread != null) {
      thread.add(id, nanos, 1, nanos, 0, flags, call);
    } else {
      cells.addShared(nanos, 1, nanos, 0, flags, null);
    }
  }
}
