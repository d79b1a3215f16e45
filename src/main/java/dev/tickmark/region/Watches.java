package dev.tickmark.region;

import dev.tickmark.clock.TickClock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives each region the {@link Watch} for what its own code and the agent's sessions ask.
 *
 * <p>It takes no lock, because regions are created while classes load and making a watch may log.
 * Instead, whoever changes a wish then moves the revision, and whoever sets a watch does so again
 * if the revision has moved meanwhile.
 */
final class Watches {
  private static final List<Demand> DEMANDS = new CopyOnWriteArrayList<>();
  private static final Map<Wish, Watch> BY_WISH = new ConcurrentHashMap<>();
  private static final AtomicInteger REVISION = new AtomicInteger();

  /** Code that keeps changing its mind must not fill the memory with watches. */
  private static volatile int sweepAbove = 64;

  private Watches() {}

  /** A wish for the regions whose names pass a test. Running it withdraws it. */
  private static final class Demand implements Runnable {
    final Predicate<String> names;
    final Wish wish;

    Demand(Predicate<String> names, Wish wish) {
      this.names = names;
      this.wish = wish;
    }

    @Override
    public void run() {
      DEMANDS.remove(this);
      reviseAll();
      closeUnused();
    }
  }

  /** Watches present and future regions of these names until the result is run. */
  static Runnable demand(Predicate<String> names, Wish wish) {
    var unusedIsSetUpOnThisThread = watchFor(Wish.NOTHING.plus(wish));
    Demand demand = new Demand(names, wish);
    DEMANDS.add(demand);
    reviseAll();
    return demand;
  }

  /** Call this when the region's own wish has changed. */
  static void revise(Region region) {
    REVISION.incrementAndGet();
    apply(region);
    if (BY_WISH.size() > sweepAbove) {
      closeUnused();
    }
  }

  /** Call this when the region is new, or may have come under a demand. */
  static void apply(Region region) {
    int revision;
    do {
      revision = REVISION.get();
      Wish wish = region.wish.isEmpty() ? region.wish : Wish.NOTHING.plus(region.wish);
      for (Demand demand : DEMANDS) {
        wish = demand.names.test(region.name()) ? wish.plus(demand.wish) : wish;
      }
      TickClock clock = region.clock;
      region.watch = clock == null ? watchFor(wish) : new Watch(Wish.NOTHING, clock);
    } while (revision != REVISION.getAndAdd(0)); // a full fence, so that the store comes first
  }

  /** Returns the lowest duration that is slow for any region. */
  static long leastSlowNanos() {
    long least = Wish.NEVER;
    for (Watch watch : BY_WISH.values()) {
      least = Math.min(least, watch.slowNanos);
    }
    return least;
  }

  private static @Nullable Watch watchFor(Wish wish) {
    if (wish.isEmpty()) {
      return null;
    }
    if (!BY_WISH.containsKey(wish)) {
      BY_WISH.putIfAbsent(wish, new Watch(wish, null));
    }
    return BY_WISH.get(wish);
  }

  private static void reviseAll() {
    REVISION.incrementAndGet();
    for (Region region : Registry.all()) {
      apply(region);
    }
  }

  /** Gives the kernel its counters back. A region that was just taking one up gets another. */
  private static void closeUnused() {
    Set<Watch> unused = new HashSet<>(BY_WISH.values());
    for (Region region : Registry.all()) {
      unused.remove(region.watch);
    }
    BY_WISH.values().removeAll(unused);
    sweepAbove = 64 + 2 * BY_WISH.size();
    reviseAll();
    for (Watch watch : unused) {
      watch.meter.close();
    }
  }
}
