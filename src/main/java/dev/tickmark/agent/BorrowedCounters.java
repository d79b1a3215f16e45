package dev.tickmark.agent;

import dev.tickmark.counter.library.Catalog;
import dev.tickmark.counter.library.Source;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Lets timed methods measure the counters of the application's copies of the library. */
final class BorrowedCounters implements ToLongFunction<String> {
  private static List<WeakReference<ToLongFunction<String>>> known = List.of();

  private final List<WeakReference<ToLongFunction<String>>> copies;

  private BorrowedCounters(List<WeakReference<ToLongFunction<String>>> copies) {
    this.copies = copies;
  }

  /** Takes what a copy's {@code AgentWishes.counters} returned, and does not keep it loaded. */
  @SuppressWarnings("unchecked")
  static synchronized void add(Object counters) {
    var others = known.stream().filter(copy -> !copy.refersTo(null) && copy.get() != counters);
    var added = new WeakReference<>((ToLongFunction<String>) counters);
    known = Stream.concat(others, Stream.of(added)).toList();
    Catalog.lookElsewhere(new BorrowedCounters(known));
  }

  @Override
  public long applyAsLong(String name) {
    long value = Source.NO_VALUE;
    for (int i = 0; i < copies.size() && value == Source.NO_VALUE; i++) {
      ToLongFunction<String> copy = copies.get(i).get();
      value = copy == null ? Source.NO_VALUE : copy.applyAsLong(name);
    }
    return value;
  }
}
