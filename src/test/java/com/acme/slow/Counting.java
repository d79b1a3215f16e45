package com.acme.slow;

import dev.tickmark.counter.Counter;
import dev.tickmark.counter.Library;
import dev.tickmark.counter.Mode;
import dev.tickmark.region.Region;

/** An application with its own copy of the library. */
@SuppressWarnings("try")
public final class Counting {
  private static final Counter ROWS = Counter.named("db::rows");
  private static final Region QUERY = Region.named("query");

  private Counting() {}

  public static void main(String[] arguments) {
    Library.named("db")
        .registerDouble("load", Mode.INSTANT, () -> 0.25)
        .registerLong("broken", Mode.DELTA, () -> Long.parseLong("broken"));
    // The agent finds this copy on a thread of its own.
    while (QUERY.stats().measures().isEmpty()) {
      QUERY.enter().close();
    }
    for (int i = 0; i < 1000; i++) {
      try (var scope = QUERY.enter()) {
        fetch();
      }
    }
  }

  static void fetch() {
    ROWS.add(3);
  }
}
