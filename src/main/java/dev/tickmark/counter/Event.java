package dev.tickmark.counter;

import dev.tickmark.counter.library.Catalog;
import dev.tickmark.counter.library.Threshold;
import dev.tickmark.counter.system.Figure;
import dev.tickmark.counter.system.PerfEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Something that can be counted.
 *
 * @param name what an {@link EventSet} calls it
 * @param origin who counts it
 * @param mode how it is read
 * @param description what it counts; may be empty
 * @param unavailableReason why it cannot be read here and what to do about it, or null
 */
public record Event(
    String name, Origin origin, Mode mode, String description, @Nullable String unavailableReason) {

  /** Who counts an event. */
  public enum Origin {
    /** The CPU's performance monitoring unit. */
    HARDWARE,
    /** The operating system. */
    KERNEL,
    /** The JVM. */
    JVM,
    /** A {@link Library}, or code that uses a {@link Counter}. */
    LIBRARY
  }

  /** A handler's tie to an event. */
  public interface Subscription extends AutoCloseable {
    /** Stops watching the event. Calls that are already due are still made. */
    @Override
    void close();
  }

  /** Lists every event. It tries to open each of the kernel's, and runs no callback. */
  public static List<Event> all() {
    List<Event> events = new ArrayList<>();
    PerfEvent.all().forEach(event -> events.add(event.describe()));
    for (Figure figure : Figure.values()) {
      events.add(figure.describe());
    }
    events.sort(Comparator.comparing(Event::origin));
    events.addAll(Catalog.events());
    return List.copyOf(events);
  }

  /**
   * Runs a handler each time that a library's event passes a multiple of {@code step} for the first
   * time since it was reset. With a step of 10, counting by ones gives the handler 11, 21, 31; one
   * jump over many multiples gives one call.
   *
   * <p>A {@link Counter} is checked at each addition, which makes its threads share one atomic
   * variable; any other event is checked once a second. The handler runs on a thread of Tickmark's,
   * in order. If it falls 1,024 calls behind, further calls are dropped, with one warning.
   *
   * @throws IllegalArgumentException if no library has this event, or the step is not positive
   */
  public static Subscription onThreshold(String name, long step, LongConsumer handler) {
    return Threshold.watch(Catalog.withoutPrefix(name), step, handler);
  }
}
