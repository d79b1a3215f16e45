package dev.tickmark.counter.library;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what every library's events have done since it last looked. For one thread at a time. */
public final class CounterReader {
  private @Nullable Sample last;

  /** Creates a reader whose first {@link #read} gives each event's own value. */
  public CounterReader() {}

  /**
   * Reads every event, in order of name. A callback that hangs is unavailable; the first time, that
   * delays the result by 100 ms, and by 2 ms more for each other that hangs.
   */
  public List<CounterValue> read() {
    List<CounterValue> values = new ArrayList<>();
    if (!Catalog.isEmpty()) {
      Map<String, Source> sources = Catalog.readable();
      Sample start = last;
      Sample now = Sample.of(sources.keySet());
      sources.forEach(
          (name, source) ->
              values.add(new CounterValue(name, Sample.modeOf(source), now.since(start, name))));
      last = start == null ? now : now.filledFrom(start);
    }
    return values;
  }
}
