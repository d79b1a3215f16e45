package dev.tickmark.counter.library;

import dev.tickmark.counter.Event;
import dev.tickmark.counter.Reading;
import dev.tickmark.platform.Housekeeper;
import dev.tickmark.platform.Log;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Notices when a value passes a multiple, and queues the handler's calls for another thread. */
public final class Threshold {
  private static final int MAX_PENDING = 1024;

  private final String name;
  private final long step;
  private final LongConsumer handler;
  private final AtomicLong value = new AtomicLong();

  /** The highest multiple that the value has passed, in steps. */
  private final AtomicLong passed = new AtomicLong();

  private final Queue<Long> pending = new ConcurrentLinkedQueue<>();
  private final AtomicInteger pendingCount = new AtomicInteger();
  private final AtomicBoolean draining = new AtomicBoolean();
  private volatile boolean dropped;
  private final AtomicBoolean polling = new AtomicBoolean();
  private final boolean polled;

  private Threshold(String name, long step, LongConsumer handler, boolean polled) {
    this.name = name;
    this.step = step;
    this.handler = handler;
    this.polled = polled;
  }

  /** Does what {@link Event#onThreshold} describes. */
  public static Event.Subscription watch(String name, long step, LongConsumer handler) {
    if (step <= 0) {
      throw new IllegalArgumentException("The threshold of " + name + " must be positive: " + step);
    }
    Source source = Catalog.find(name);
    if (source == null) {
      throw new IllegalArgumentException(name + " cannot have a threshold: " + Catalog.ABSENT);
    }
    Threshold threshold = new Threshold(name, step, handler, !(source instanceof Count));
    if (source instanceof Count count) {
      count.watch(threshold);
    } else {
      Reading now = threshold.read();
      threshold.restartAt(now.isAvailable() ? now.longValue() : 0);
    }
    Watched.ALL.add(threshold);
    return () -> {
      Watched.ALL.remove(threshold);
      if (source instanceof Count count) {
        count.unwatch(threshold);
      }
    };
  }

  void restartAt(long start) {
    value.set(start);
    passed.set(multipleBelow(start));
  }

  void add(long amount) {
    reach(value.addAndGet(amount));
  }

  private void reach(long now) {
    long multiple = multipleBelow(now);
    if (multiple > passed.get() && multiple > passed.getAndAccumulate(multiple, Math::max)) {
      if (pendingCount.incrementAndGet() <= MAX_PENDING) {
        pending.add(now);
      } else {
        pendingCount.decrementAndGet();
        dropped = true;
      }
      wake();
    }
  }

  private long multipleBelow(long now) {
    return now <= 0 ? 0 : (now - 1) / step;
  }

  private void wake() {
    if (!pending.isEmpty()) {
      runAlone(draining, this::drain, this::wake);
    }
  }

  private void drain() {
    for (Long next; (next = pending.poll()) != null; ) {
      pendingCount.decrementAndGet();
      try {
        handler.accept(next);
      } catch (Throwable e) {
        Log.warnOnce(
            "handler", "The threshold handler of " + name + " threw " + GuardedCall.describe(e));
      }
    }
  }

  private Reading read() {
    return Sample.of(List.of(name)).since(null, name);
  }

  private void poll() {
    Reading now = read();
    if (now.isAvailable()) {
      reach(now.longValue());
    }
  }

  /** The housekeeper's part, which must not wait for a callback. */
  private void tend() {
    if (polled) {
      runAlone(polling, this::poll, () -> {});
    }
    wake(); // in case there was no thread to be had
    if (dropped) {
      Log.warnOnce(
          "slow handler",
          "The threshold handler of " + name + " fell behind, and missed calls; raise its step");
    }
  }

  /** Runs a job on another thread, unless {@code busy} says that it is running already. */
  private static void runAlone(AtomicBoolean busy, Runnable job, Runnable afterwards) {
    Runnable turn =
        () -> {
          try {
            job.run();
          } finally {
            busy.set(false);
          }
          afterwards.run();
        };
    if (busy.compareAndSet(false, true) && !GuardedCall.tryExecute(turn)) {
      busy.set(false);
    }
  }

  private static final class Watched {
    static final Set<Threshold> ALL = ConcurrentHashMap.newKeySet();

    static {
      Housekeeper.schedule(
          () -> {
            for (Threshold threshold : ALL) {
              Housekeeper.keepAlive();
              threshold.tend();
            }
          });
    }
  }
}
