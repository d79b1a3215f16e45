package com.acme.soak;

import dev.tickmark.counter.Counter;
import dev.tickmark.region.Region;
import dev.tickmark.region.Scope;
import java.util.concurrent.atomic.LongAdder;

/** One unit of work, which shows in each kind of figure once. */
@SuppressWarnings("try")
final class Work {
  static final LongAdder DONE = new LongAdder();

  private static final Region REGION = Region.named("work");
  private static final Counter COUNTER = Counter.named("soak::work");

  private Work() {}

  static void once() {
    try (Scope scope = REGION.enter()) {
      COUNTER.increment();
      attachedTo();
    }
  }

  private static void attachedTo() {
    DONE.increment();
  }
}
