package dev.tickmark.counter.library;

import dev.tickmark.counter.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A library's event at one moment, for snapshots and recordings.
 *
 * @param name the full name
 * @param mode whether it is a running total or a level; a total may fall, or be reset
 * @param value a {@code Long} or a {@code Double}, or null if it is unavailable
 */
public record CounterValue(String name, Mode mode, @Nullable Number value) {
  /**
   * Reads every library's events, in order of name. A callback that hangs reads as null; the first
   * time, that delays the result by 100 ms, and by 2 ms more for each other that hangs.
   */
  public static List<CounterValue> readAll() {
    Map<String, Source> sources = Catalog.readable();
    Sample sample = Sample.of(sources.keySet());
    List<CounterValue> values = new ArrayList<>();
    sources.forEach(
        (name, source) ->
            values.add(new CounterValue(name, Sample.modeOf(source), sample.value(name).value())));
    return values;
  }
}
