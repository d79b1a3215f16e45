package dev.tickmark.counter.system;

import dev.tickmark.clock.Cycles;
import dev.tickmark.counter.library.Catalog;
import dev.tickmark.counter.library.Source;
import dev.tickmark.platform.Log;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Measures what the calling thread does between two points, for the measures of a region.
 *
 * <pre>{@code
 * Meter meter = Meter.of(List.of("cpu", "context-switches"));
 * long[] values = new long[meter.width()];
 *
 * meter.start(Cycles.now(), values);
 * work();
 * meter.stop(Cycles.now(), values);   // values[i]: the change in measure i, or UNAVAILABLE
 * }</pre>
 *
 * <p>One meter serves all threads, and calls may nest or overlap, but a call must stop on the
 * thread that started it. Neither method throws or logs; they allocate only as a thread sets up.
 * Everything is unavailable on a virtual thread.
 */
public final class Meter implements AutoCloseable {
  /** Stands for a figure that could not be measured. */
  public static final long UNAVAILABLE = Source.NO_VALUE;

  /** The most measures that a meter can have. */
  public static final int MAX_MEASURES = 16;

  private static final int NOWHERE = -1;

  private final List<String> names;
  private final int cpuAt;
  private final int switchesAt;
  private final @Nullable OtherMeasures others;

  /** Whether the measures are CPU time, then switches, and no other: the case to be quick for. */
  private final boolean usual;

  Meter(PerfOpener opener, List<String> names) {
    this.names = names;
    cpuAt = placeOf(Figure.CPU_TIME);
    switchesAt = placeOf(Figure.SWITCHES);
    int[] rest =
        IntStream.range(0, names.size()).filter(i -> i != cpuAt && i != switchesAt).toArray();
    others = rest.length == 0 ? null : new OtherMeasures(opener, names, rest);
    usual = cpuAt == 0 && switchesAt == 1 && others == null;
  }

  /**
   * Returns a meter, and logs once why any measure is unavailable. This does the slow work of
   * setting up, so keep it off the hot path.
   *
   * @param measures {@code cpu}, {@code alloc}, or any name that an event set takes
   * @throws IllegalArgumentException if there are too many
   */
  public static Meter of(List<String> measures) {
    if (measures.size() > MAX_MEASURES) {
      throw new IllegalArgumentException(
          "At most " + MAX_MEASURES + " measures can be taken at once, not " + measures.size());
    }
    Meter meter = new Meter(PerfOpener.SYSTEM, List.copyOf(measures));
    if (meter.cpuAt != NOWHERE || meter.switchesAt != NOWHERE) {
      SwitchPage.prove();
    }
    for (String name : measures) {
      // A library may yet register its event, so an unknown name is no fault here.
      String reason = isDeclared(name) ? unavailableReason(name) : null;
      if (reason != null) {
        Log.warnOnce(reason, "The measure " + name + " is unavailable: " + reason);
      }
    }
    return meter;
  }

  /** Returns why a measure cannot be taken on any thread at present, and the remedy; or null. */
  public static @Nullable String unavailableReason(String measure) {
    Figure figure = Figure.named(measure);
    if (figure != null) {
      return figure.unavailableReason();
    }
    PerfEvent event = PerfEvent.named(measure);
    if (event != null) {
      return PerfOpener.SYSTEM.probe(event).failure();
    }
    Source source = Catalog.find(Catalog.withoutPrefix(measure));
    if (source == null) {
      return Catalog.ABSENT;
    }
    return source.isMeasurable()
        ? null
        : "it cannot be read at every call; measure a Counter or a registered AtomicLong";
  }

  /** Returns the one name for a measure that may be spelt in several ways. */
  public static String usualName(String measure) {
    String lower = measure.strip().toLowerCase(Locale.ROOT);
    Figure figure = Figure.named(lower);
    if (figure != null) {
      return figure.measureName();
    }
    return PerfEvent.named(lower) != null ? lower : Catalog.withoutPrefix(measure.strip());
  }

  /** Returns the measures, in the order of their values. */
  public List<String> names() {
    return names;
  }

  /** Returns how many longs a call needs: one for each measure, then some of the meter's own. */
  public int width() {
    return names.size() + (others == null ? 0 : others.extraWidth());
  }

  /**
   * Reads every measure into {@code values}.
   *
   * @param cycles a reading of {@link Cycles#now} that was just made
   * @return true if this took only nanoseconds; if not, read the clock again to keep the meter out
   *     of the call's duration
   */
  public boolean start(long cycles, long[] values) {
    ThreadMeter thread = ThreadMeter.TABLE.currentIfPlatform();
    if (usual && thread != null && thread.isUndisturbed(cycles)) {
      values[0] = thread.extrapolate(cycles);
      values[1] = thread.lastSwitches();
      return true;
    }
    return startAny(thread, cycles, values);
  }

  private boolean startAny(@Nullable ThreadMeter thread, long cycles, long[] values) {
    if (thread == null) {
      Arrays.fill(values, 0, names.size(), UNAVAILABLE);
      return true;
    }
    int questions = thread.questions;
    if (others != null) {
      others.start(thread, values);
      cycles = Cycles.now();
    }
    if (switchesAt != NOWHERE) {
      values[switchesAt] = orUnavailable(thread.switches());
    }
    if (cpuAt != NOWHERE) {
      values[cpuAt] = orUnavailable(thread.cpuNanos(cycles));
    }
    return others == null && questions == thread.questions;
  }

  /**
   * Replaces what {@link #start} wrote with each measure's change since. Where the kernel had to be
   * asked, CPU time includes part of that, and so may exceed a short call's duration.
   */
  public void stop(long cycles, long[] values) {
    ThreadMeter thread = ThreadMeter.TABLE.currentIfPlatform();
    if (usual && thread != null && thread.isUndisturbed(cycles)) {
      values[0] = change(values[0], thread.extrapolate(cycles));
      values[1] = change(values[1], thread.lastSwitches());
    } else {
      stopAny(thread, cycles, values);
    }
  }

  private void stopAny(@Nullable ThreadMeter thread, long cycles, long[] values) {
    if (thread == null) {
      Arrays.fill(values, 0, names.size(), UNAVAILABLE);
      return;
    }
    if (cpuAt != NOWHERE) {
      values[cpuAt] = change(values[cpuAt], orUnavailable(thread.cpuNanos(cycles)));
    }
    if (switchesAt != NOWHERE) {
      values[switchesAt] = change(values[switchesAt], orUnavailable(thread.switches()));
    }
    if (others != null) {
      others.stop(thread, values);
    }
  }

  /** Stops one call, and starts the next on the same readings. */
  public void stopAndStart(long cycles, long[] values, long[] next) {
    if (usual) { // without two loops' set-up
      long cpu = values[0];
      long switches = values[1];
      stop(cycles, values);
      next[0] = following(cpu, values[0]);
      next[1] = following(switches, values[1]);
      return;
    }
    System.arraycopy(values, 0, next, 0, values.length);
    stop(cycles, values);
    for (int i = 0; i < names.size(); i++) {
      next[i] = following(next[i], values[i]);
    }
  }

  /** Has every thread's perf events closed within a second. They are unavailable from now on. */
  @Override
  public void close() {
    if (others != null) {
      others.close();
    }
  }

  static long orUnavailable(long figure) {
    return figure < 0 ? UNAVAILABLE : figure;
  }

  static long change(long start, long end) {
    return start == UNAVAILABLE || end == UNAVAILABLE ? UNAVAILABLE : end - start;
  }

  private static long following(long start, long change) {
    return change == UNAVAILABLE ? UNAVAILABLE : start + change;
  }

  private static boolean isDeclared(String name) {
    return SystemEvents.has(name) || Catalog.find(Catalog.withoutPrefix(name)) != null;
  }

  private int placeOf(Figure figure) {
    return names.stream().map(Figure::named).toList().indexOf(figure);
  }
}
