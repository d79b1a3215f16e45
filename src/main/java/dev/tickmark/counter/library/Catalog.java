package dev.tickmark.counter.library;

import dev.tickmark.counter.Counter;
import dev.tickmark.counter.Event;
import dev.tickmark.counter.Mode;
import dev.tickmark.perthread.NameLimit;
import dev.tickmark.platform.Log;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Every event that libraries have declared, by name. Finding one takes no lock. Changes do, and
 * neither log nor run a library's code while they hold it.
 */
public final class Catalog {
  /** Why a name that is not here has no value. */
  public static final String ABSENT =
      "no event has this name, or not yet; `tickmark events` lists the names";

  private static final String PAPI_PREFIX = "sde:::";
  private static final String OVERFLOW = "(other counters)";
  private static final NameLimit LIMIT =
      new NameLimit(
          "counter",
          240,
          "A refused counter adds to " + OVERFLOW + "; any other event is left out");

  private static final Object CHANGING = new Object();
  private static final Map<String, Source> BY_NAME = new ConcurrentHashMap<>();
  private static final Set<String> DISABLED_LIBRARIES = ConcurrentHashMap.newKeySet();

  /** Threads hold cells for a counter, so it outlasts being unregistered, and can come back. */
  private static final Map<String, Count> COUNTERS = new HashMap<>();

  private static final List<Count> COUNTERS_BY_ID = Collections.synchronizedList(new ArrayList<>());

  private static volatile @Nullable ToLongFunction<String> elsewhere;

  private Catalog() {}

  /** Returns a name without the prefix that PAPI gives to a library's events. */
  public static String withoutPrefix(String name) {
    return name.startsWith(PAPI_PREFIX) ? name.substring(PAPI_PREFIX.length()) : name;
  }

  /** Returns what has this name now, or null. */
  public static @Nullable Source find(String name) {
    return BY_NAME.get(name);
  }

  /** Returns whether no library has an event. */
  public static boolean isEmpty() {
    return BY_NAME.isEmpty();
  }

  /** Returns the {@link Source#threadValue} of what has this name, here or elsewhere. */
  public static long threadValue(String name) {
    Source source = BY_NAME.get(name);
    if (source != null) {
      return source.threadValue();
    }
    ToLongFunction<String> others = elsewhere;
    return others == null ? Source.NO_VALUE : others.applyAsLong(name);
  }

  /** Lets the agent's methods measure the counters in an application's copy of the library. */
  public static void lookElsewhere(ToLongFunction<String> threadValues) {
    elsewhere = threadValues;
  }

  /** Does what {@link Counter#named} describes. */
  public static Counter counter(@Nullable String name) {
    Source source = name == null ? null : BY_NAME.get(name);
    if (source == null && name != null) {
      source = tryAddCounter(name, false);
    }
    if (source instanceof Count count) {
      return count;
    }
    warnRefused(name);
    return (Count) Objects.requireNonNull(tryAddCounter(OVERFLOW, true));
  }

  /** Returns the event of this name and type, else adds {@code fresh} and returns that. */
  public static <T extends Source> T findOrAdd(String name, Class<T> type, T fresh) {
    synchronized (CHANGING) {
      Source source = BY_NAME.get(name);
      if (type.isInstance(source)) {
        return type.cast(source);
      }
      if (tryAdd(name, fresh)) {
        return fresh;
      }
    }
    fresh.release();
    warnRefused(name);
    return fresh;
  }

  /** Adds a registered value or a group, in the place of any other such with the same name. */
  public static void put(String name, Source source) {
    synchronized (CHANGING) {
      Source old = BY_NAME.get(name);
      if (old instanceof Variable || old instanceof Callback || old instanceof Group) {
        source.description = old.description;
        publish(name, source);
        return;
      }
      if (tryAdd(name, source)) {
        return;
      }
    }
    warnRefused(name);
  }

  /** Removes an event and its parts, and returns whether there was one. */
  public static boolean remove(String name) {
    synchronized (CHANGING) {
      Source source = BY_NAME.remove(name);
      if (source != null && !(source instanceof Count)) {
        source.release();
        LIMIT.release(name);
        source.parts().keySet().forEach(suffix -> remove(name + suffix));
      }
      return source != null;
    }
  }

  /** Describes an event and its parts, if it is there. */
  public static void describe(String name, String description) {
    Source source = BY_NAME.get(name);
    if (source != null) {
      source.description = String.valueOf(description);
      source.parts().values().forEach(part -> part.description = source.description);
    }
  }

  /** Switches all events of a library, which is given with its closing {@code ::}. */
  public static void setEnabled(String library, boolean enabled) {
    synchronized (CHANGING) {
      if (enabled ? DISABLED_LIBRARIES.remove(library) : DISABLED_LIBRARIES.add(library)) {
        BY_NAME.forEach((name, source) -> source.setEnabled(isEnabled(name)));
      }
    }
  }

  /** Returns whether no library that this name lies within is switched off. */
  public static boolean isEnabled(String name) {
    for (String library : DISABLED_LIBRARIES) {
      if (name.startsWith(library)) {
        return false;
      }
    }
    return true;
  }

  /** Lists the events in order of name, without reading them. */
  public static List<Event> events() {
    List<Event> events = new ArrayList<>();
    Map<String, Source> sources = readable();
    sources.forEach(
        (name, source) -> {
          String reason = source.enabled ? null : Source.SWITCHED_OFF.unavailableReason();
          Mode mode = Sample.modeOf(source);
          events.add(new Event(name, Event.Origin.LIBRARY, mode, source.description, reason));
        });
    return events;
  }

  /** Returns the events in order of name. A recorder appears as its parts. */
  static Map<String, Source> readable() {
    Map<String, Source> sources = new TreeMap<>(BY_NAME);
    sources.values().removeIf(source -> !source.parts().isEmpty());
    return sources;
  }

  static Count counterAt(int id) {
    return COUNTERS_BY_ID.get(id);
  }

  private static @Nullable Source tryAddCounter(String name, boolean pastLimits) {
    synchronized (CHANGING) {
      if (!BY_NAME.containsKey(name)) {
        Count count = COUNTERS.get(name);
        int taken = Math.max(COUNTERS.size(), BY_NAME.size());
        if (count == null && (pastLimits || LIMIT.tryAdmit(name, taken))) {
          count = new Count(COUNTERS.size(), name);
          COUNTERS.put(name, count);
          COUNTERS_BY_ID.add(count);
        }
        if (count != null) {
          publish(name, count);
        }
      }
      return BY_NAME.get(name);
    }
  }

  /** Adds an event with all of its parts, or nothing. */
  private static boolean tryAdd(String name, Source source) {
    if (BY_NAME.containsKey(name) || !LIMIT.tryAdmit(name, BY_NAME.size())) {
      return false;
    }
    List<String> added = new ArrayList<>();
    for (Map.Entry<String, Source> part : source.parts().entrySet()) {
      if (!tryAdd(name + part.getKey(), part.getValue())) {
        added.forEach(Catalog::remove);
        LIMIT.release(name);
        return false;
      }
      added.add(name + part.getKey());
    }
    publish(name, source);
    return true;
  }

  private static void publish(String name, Source source) {
    source.setEnabled(isEnabled(name));
    BY_NAME.put(name, source);
  }

  private static void warnRefused(@Nullable String name) {
    if (name != null && BY_NAME.containsKey(name)) {
      Log.warnOnce(
          "event name",
          name + " is already another kind of event; unregister that first, or use another name");
    } else {
      LIMIT.warnRefused(name);
    }
  }
}
