package dev.tickmark.counter;

import dev.tickmark.counter.library.Callback;
import dev.tickmark.counter.library.Catalog;
import dev.tickmark.counter.library.Group;
import dev.tickmark.counter.library.Multiset;
import dev.tickmark.counter.library.Series;
import dev.tickmark.counter.library.Source;
import dev.tickmark.counter.library.Variable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * The events that one library defines. Each is known to readers as {@code LIBRARY::NAME}.
 *
 * <pre>{@code
 * Library cache = Library.named("cache");
 * Counter hits = cache.counter("hits");
 * cache.registerLong("size", Mode.INSTANT, map::size).describe("size", "Entries held");
 * }</pre>
 *
 * <p>Every method is safe on any thread. An event that cannot be declared, because its name is past
 * the limits of {@link Counter#named} or belongs to another kind of event, is left out with one
 * warning. Registering a name again replaces the earlier registration.
 *
 * <p>Callbacks run on Tickmark's own threads, one call at a time for each event. One that throws,
 * or takes over 100 ms, reads as unavailable, and is not called again until it has returned.
 */
public final class Library {
  /**
   * Lets a tool list a library's events without running the application. Provide it as a service,
   * for {@link java.util.ServiceLoader}.
   */
  public interface Provider {
    /** Declares and describes every event of the library. */
    void declareEvents();
  }

  /** How a group combines its members. */
  public enum Aggregate {
    /** Their sum. */
    SUM,
    /** The least of them. */
    MIN,
    /** The greatest of them. */
    MAX
  }

  private final String prefix;

  private Library(String name) {
    prefix = name + "::";
  }

  /** Returns the library of this name. */
  public static Library named(String name) {
    return new Library(name);
  }

  /** Returns the counter of this name, which is created on first use. */
  public Counter counter(String name) {
    return Counter.named(prefix + name);
  }

  /** Returns the recorder of this name, which is created on first use. */
  public Recorder recorder(String name) {
    return Catalog.findOrAdd(prefix + name, Series.class, new Series());
  }

  /** Returns the counting set of this name, which is created on first use. */
  public CountingSet countingSet(String name) {
    return Catalog.findOrAdd(prefix + name, Multiset.class, new Multiset());
  }

  /** Registers a variable, read-only. Reading it needs no callback, so regions can measure it. */
  public Library register(String name, Mode mode, AtomicLong variable) {
    return put(name, new Variable(mode, variable));
  }

  /** Registers a read-only integer that is fetched at each read. */
  public Library registerLong(String name, Mode mode, LongSupplier getter) {
    return put(name, new Callback(prefix + name, mode, getter::getAsLong, null));
  }

  /** Registers an integer that readers may also {@linkplain EventSet#write write}. */
  public Library registerLong(String name, Mode mode, LongSupplier getter, LongConsumer setter) {
    Consumer<Number> write = value -> setter.accept(value.longValue());
    return put(name, new Callback(prefix + name, mode, getter::getAsLong, write));
  }

  /** Registers a read-only floating-point value that is fetched at each read. */
  public Library registerDouble(String name, Mode mode, DoubleSupplier getter) {
    return put(name, new Callback(prefix + name, mode, getter::getAsDouble, null));
  }

  /** Registers a floating-point value that readers may also {@linkplain EventSet#write write}. */
  public Library registerDouble(
      String name, Mode mode, DoubleSupplier getter, DoubleConsumer setter) {
    Consumer<Number> write = value -> setter.accept(value.doubleValue());
    return put(name, new Callback(prefix + name, mode, getter::getAsDouble, write));
  }

  /**
   * Registers a group of this library's events, which may be groups themselves. Each member is read
   * in its own mode. A member that is not registered is left out; one that is unavailable makes the
   * group so.
   */
  public Library group(String name, Aggregate aggregate, String... members) {
    return put(name, new Group(aggregate, Stream.of(members).map(prefix::concat).toList()));
  }

  /** Sets the text that {@code tickmark events} shows for an event that has been declared. */
  public Library describe(String name, String description) {
    Catalog.describe(prefix + name, description);
    return this;
  }

  /** Removes an event, and returns whether there was one. A counter keeps its count. */
  public boolean unregister(String name) {
    return Catalog.remove(prefix + name);
  }

  /**
   * Switches this library's events, present and future, on or off. While they are off, counters,
   * recorders and counting sets stand still, and registered values read as unavailable.
   */
  public void setEnabled(boolean enabled) {
    Catalog.setEnabled(prefix, enabled);
  }

  /** Returns whether this library's events are on. */
  public boolean isEnabled() {
    return Catalog.isEnabled(prefix);
  }

  private Library put(String name, Source source) {
    Catalog.put(prefix + name, source);
    return this;
  }
}
