package dev.tickmark.agent.budget;

import dev.tickmark.agent.weave.Weave;
import dev.tickmark.agent.weave.Weaver;
import dev.tickmark.clock.Cycles;
import dev.tickmark.platform.BackgroundThread;
import dev.tickmark.platform.LinuxProcess;
import dev.tickmark.region.MethodProbes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Watches what the probes cost, on a thread that runs while any session does, and carries out what
 * {@link Rationing} decides.
 *
 * <p>Sessions share each method's probes. The smallest of their budgets holds for all, except that
 * a method selected by a session with no budget is timed on every call.
 */
public final class Budget {
  private static final long TICK_NANOS = 250_000_000;

  /** An idle JVM is taken to use this much of a core, so that a trickle of calls stays exact. */
  private static final double LEAST_WORK = 0.1;

  private final Weaver weaver;
  private final List<Share> shares = new ArrayList<>();
  private final Map<String, Load> loads = new HashMap<>();
  private final Set<String> removed = new HashSet<>();
  private @Nullable Thread watcher;

  /** Creates the budget of the probes that {@code weaver} places. */
  public Budget(Weaver weaver) {
    this.weaver = weaver;
  }

  /** Puts a session's methods under a limit, or with none has every call of them timed. */
  public synchronized Share join(Weave weave, OptionalDouble limit) {
    Share share = new Share(weave, limit);
    shares.add(share);
    if (!loads.isEmpty()) {
      releaseDemanded();
      share.noteRemoved(removed);
    }
    if (watcher == null) {
      watcher = new BackgroundThread("budget", new Watching());
      watcher.start();
    }
    return share;
  }

  /** Ends a session's share. Methods that no other session wants start afresh with the next. */
  public synchronized void leave(Share share) {
    shares.remove(share);
    removed.removeIf(row -> !isWanted(row));
    for (Load load : loads.values()) {
      if (!isWanted(load.name)) {
        makeExact(load);
      }
    }
  }

  private boolean isWanted(String row) {
    return shares.stream().anyMatch(share -> share.weave.includes(row));
  }

  private boolean isDemanded(String row) {
    return shares.stream().anyMatch(share -> share.demandsEveryCallOf(row));
  }

  private void releaseDemanded() {
    loads.values().stream().filter(load -> isDemanded(load.name)).forEach(Budget::makeExact);
    List<String> back = removed.stream().filter(this::isDemanded).toList();
    if (!back.isEmpty()) {
      back.forEach(removed::remove);
      weaver.restore(back);
    }
  }

  private static void makeExact(Load load) {
    load.shift = 0;
    MethodProbes.sample(load.id, 0);
  }

  /** Returns false, and gives up the watch, when no session is left. */
  private synchronized boolean tick(Rationing rationing, long wallNanos, long cpuNanos) {
    if (shares.isEmpty()) {
      watcher = null;
      return false;
    }
    Costs costs = Costs.measure();
    MethodProbes.setEmptyCallNanos(Math.round(costs.readNanos()));
    MethodProbes.glance(
        (id, name, count, timedCount, selfNanos) ->
            loads
                .computeIfAbsent(name, unused -> new Load(id, name))
                .advanceTo(count, timedCount, selfNanos));
    loads.values().forEach(load -> load.extraNanos = MethodProbes.measuringNanos(load.id));
    double probeNanos = loads.values().stream().mapToDouble(load -> load.probeNanos(costs)).sum();

    OptionalDouble limit = shares.stream().flatMapToDouble(share -> share.limit.stream()).min();
    if (limit.isPresent()) {
      List<Load> rationed =
          loads.values().stream()
              .filter(load -> load.calls > 0 || load.shift > 0)
              .filter(load -> !removed.contains(load.name) && !isDemanded(load.name))
              .toList();
      double workNanos = Math.max(cpuNanos - probeNanos, LEAST_WORK * wallNanos);
      List<Load> tooDear = rationing.decide(rationed, costs, limit.getAsDouble(), workNanos);
      rationed.forEach(load -> MethodProbes.sample(load.id, load.shift));
      remove(tooDear.stream().map(load -> load.name).toList());
    }
    for (Share share : shares) {
      share.addTick(probeNanos, (double) cpuNanos);
      share.noteRemoved(removed);
    }
    return true;
  }

  private void remove(List<String> rows) {
    if (!rows.isEmpty()) {
      // The mark comes first: a recording must never show figures that stop without it.
      shares.forEach(share -> share.noteRemoved(rows));
      removed.addAll(rows);
      weaver.remove(rows);
    }
  }

  private final class Watcher implements Runnable {
    private final Rationing rationing = new Rationing();
    private long wall = System.nanoTime();

    /** Negative until the first tick, which takes the CPU time so far to be one core's. */
    private long cpu = -1;

    private boolean wanted = true;

    void watch() {
      while (wanted) {
        BackgroundThread.pause(TICK_NANOS); // first, so that a short-lived JVM loads nothing more
        BackgroundThread.runGuarded(this);
      }
    }

    @Override
    public void run() {
      long wallNanos = System.nanoTime() - wall;
      long cpuNow = cpuNanos();
      long cpuNanos = cpu < 0 ? wallNanos : cpuNow - cpu;
      wall += wallNanos;
      cpu = cpuNow;
      wanted = tick(rationing, wallNanos, cpuNanos);
    }

    private static long cpuNanos() {
      try {
        return LinuxProcess.self().cpuTime().toNanos();
      } catch (IOException e) {
        return Cycles.micros() * 1000; // without /proc, the budget is a share of one core
      }
    }
  }

  /** Not a lambda, which would add milliseconds to the agent's start. */
  private final class Watching implements Runnable {
    @Override
    public void run() {
      new Watcher().watch();
    }
  }
}
