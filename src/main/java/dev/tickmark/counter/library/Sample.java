package dev.tickmark.counter.library;

import dev.tickmark.counter.Library;
import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Some events and their groups' members at one moment, each read once. */
public final class Sample {
  private static final int MAX_GROUP_DEPTH = 64;
  private static final Reading ABSENT = Reading.unavailable(Catalog.ABSENT);
  private static final Reading ENDLESS =
      Reading.unavailable("the group contains itself, or is over " + MAX_GROUP_DEPTH + " deep");

  private final Map<String, Taken> taken = new HashMap<>();

  private record Taken(Source source, long discarded, Reading reading) {}

  private Sample() {}

  /** Reads these events. Callbacks that hang are waited for together. */
  public static Sample of(Collection<String> names) {
    Map<String, Supplier<Taken>> begun = new HashMap<>();
    List<String> wanted = new ArrayList<>(names);
    for (int i = 0; i < wanted.size(); i++) {
      Source source = Catalog.find(wanted.get(i));
      if (source != null && !begun.containsKey(wanted.get(i))) {
        long discarded = source.discarded();
        Supplier<Reading> reading = source.beginRead();
        begun.put(wanted.get(i), () -> new Taken(source, discarded, reading.get()));
        if (source instanceof Group group) {
          wanted.addAll(group.members);
        }
      }
    }
    Sample sample = new Sample();
    begun.forEach((name, result) -> sample.taken.put(name, result.get()));
    return sample;
  }

  /** Returns how an event behaves over time: only a sum of running totals is itself one. */
  static Mode modeOf(Source source) {
    return isTotal(source, new IdentityHashMap<>(), 0) ? Mode.DELTA : Mode.INSTANT;
  }

  private static boolean isTotal(@Nullable Source source, Map<Source, Boolean> seen, int depth) {
    if (!(source instanceof Group group)) {
      return source == null || source.mode == Mode.DELTA;
    }
    return seen.put(group, true) != null
        || (group.aggregate == Library.Aggregate.SUM
            && depth < MAX_GROUP_DEPTH
            && group.members.stream()
                .allMatch(name -> isTotal(Catalog.find(name), seen, depth + 1)));
  }

  /**
   * Returns what a reader sees who began at {@code start}, or with none the event's own value. An
   * event added since began at 0.
   */
  public Reading since(@Nullable Sample start, String name) {
    return evaluate(start, name, new HashMap<>(), 0);
  }

  /** Keeps the earlier reading of each event that had none this time, so no change is lost. */
  Sample filledFrom(Sample earlier) {
    taken.replaceAll(
        (name, now) -> now.reading().isAvailable() ? now : earlier.taken.getOrDefault(name, now));
    return this;
  }

  private Reading evaluate(
      @Nullable Sample start, String name, Map<String, Reading> groups, int depth) {
    Taken now = taken.get(name);
    if (now == null) {
      return ABSENT;
    }
    if (!(now.source() instanceof Group group)) {
      return change(start == null ? null : start.taken.get(name), now);
    }
    Reading result = groups.putIfAbsent(name, ENDLESS);
    if (result != null || depth == MAX_GROUP_DEPTH) {
      return result != null ? result : ENDLESS;
    }
    result =
        group.members.stream()
            .filter(taken::containsKey)
            .map(member -> evaluate(start, member, groups, depth + 1))
            .reduce(group::combine)
            .orElse(now.reading());
    groups.put(name, result);
    return result;
  }

  private static Reading change(@Nullable Taken start, Taken now) {
    Number value = now.reading().value();
    if (value == null) {
      return now.reading();
    }
    if (start == null || start.source() != now.source() || now.source().mode == Mode.INSTANT) {
      return Reading.of(Numbers.difference(value, now.discarded()));
    }
    Number before = start.reading().value();
    return before == null
        ? Reading.unavailable("at the start, " + start.reading().unavailableReason())
        : Reading.of(Numbers.difference(value, before));
  }
}
