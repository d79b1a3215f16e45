package dev.tickmark.counter;

import dev.tickmark.counter.library.Catalog;
import dev.tickmark.counter.library.Sample;
import dev.tickmark.counter.library.Source;
import dev.tickmark.counter.system.SystemEvents;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads any mix of hardware, kernel, JVM and library events, by name.
 *
 * <pre>{@code
 * try (EventSet events = EventSet.of("instructions", "task-clock", "cache::hits").start()) {
 *   work();
 *   Map<String, Reading> readings = events.read();
 * }
 * }</pre>
 *
 * <p>Names are those of {@link Event#all}, perf's raw codes such as {@code r01c2}, and a hardware
 * event with perf's {@code :u}; a library's event may have PAPI's prefix {@code sde:::}. An event
 * that cannot be read, or that no library has registered yet, gives a {@link Reading} that says so.
 *
 * <p>An event of a thread counts the thread that started the set, and only that thread can read it.
 * Sets never disturb each other. Use each from one thread at a time.
 */
public final class EventSet implements AutoCloseable {
  private final List<String> names;
  private final List<String> systemNames = new ArrayList<>();
  private final List<String> libraryNames = new ArrayList<>();

  private @Nullable SystemEvents system;
  private @Nullable Moment start;
  private @Nullable Moment stop;

  private record Moment(SystemEvents.Counts system, Sample library) {}

  private EventSet(List<String> names) {
    this.names = names;
    for (String name : names) {
      if (SystemEvents.has(name)) {
        systemNames.add(name);
      } else {
        libraryNames.add(Catalog.withoutPrefix(name));
      }
    }
  }

  /** Returns a set of these events, not yet started. */
  public static EventSet of(String... names) {
    return new EventSet(Stream.of(names).distinct().toList());
  }

  /** Starts counting from zero, also if the set was running or has been stopped. */
  public EventSet start() {
    release();
    // Opening is not counted, nor are the switches that callbacks cause.
    system = new SystemEvents(systemNames);
    Sample library = Sample.of(libraryNames);
    start = new Moment(system.take(null), library);
    stop = null;
    return this;
  }

  /**
   * Returns each event's reading under the name that it was given, in the same order. Once the set
   * has stopped, they stay as they were at that moment.
   *
   * @throws IllegalStateException if the set was never started
   */
  public Map<String, Reading> read() {
    return readings(now(started().system()));
  }

  /** Resets the set, and returns what it had read added to {@code totals}, which may be empty. */
  public Map<String, Reading> accumulate(Map<String, Reading> totals) {
    Moment now = now(null);
    Map<String, Reading> sums = new LinkedHashMap<>(totals);
    readings(now).forEach((name, reading) -> sums.merge(name, reading, Reading::plus));
    start = now;
    return Collections.unmodifiableMap(sums);
  }

  /** Counts {@link Mode#DELTA} events from zero again, for this set alone. */
  public void reset() {
    start = now(null);
  }

  /** Stops counting, gives the kernel its counters back, and returns the last readings. */
  public Map<String, Reading> stop() {
    stop = now(started().system());
    release();
    return readings(stop);
  }

  /**
   * Sets a library's own value, for all readers.
   *
   * @throws IllegalArgumentException if the event is read-only or not registered
   * @throws IllegalStateException if the library is off, or its setter threw or did not return
   */
  public void write(String name, Number value) {
    Source source = SystemEvents.has(name) ? null : Catalog.find(Catalog.withoutPrefix(name));
    if (source == null || !source.write(value)) {
      throw new IllegalArgumentException(
          name + " cannot be written: it is not a counter, nor registered with a setter");
    }
  }

  /** Stops the set, if it is running. */
  @Override
  public void close() {
    if (system != null) {
      stop();
    }
  }

  private Moment started() {
    if (start == null) {
      throw new IllegalStateException("This event set has not been started; call start() first");
    }
    return start;
  }

  private Moment now(SystemEvents.@Nullable Counts onlySince) {
    if (system == null) {
      return stop != null ? stop : started();
    }
    return new Moment(system.take(onlySince), Sample.of(libraryNames));
  }

  private Map<String, Reading> readings(Moment end) {
    Moment from = started();
    Map<String, Reading> readings = new LinkedHashMap<>();
    for (String name : names) {
      readings.put(
          name,
          systemNames.contains(name)
              ? end.system().since(from.system(), name)
              : end.library().since(from.library(), Catalog.withoutPrefix(name)));
    }
    return Collections.unmodifiableMap(readings);
  }

  private void release() {
    if (system != null) {
      system.close();
      system = null;
    }
  }
}
