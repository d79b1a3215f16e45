package dev.tickmark.agent.budget;

import dev.tickmark.agent.weave.Weave;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;

/** One session's part in the {@link Budget}: what it asks for, and what has become of its rows. */
public final class Share {
  final Weave weave;
  final OptionalDouble limit;

  private final Map<String, Instant> removed = new ConcurrentHashMap<>();
  private double probeNanos;
  private double cpuNanos;
  private OptionalDouble overhead = OptionalDouble.empty();

  Share(Weave weave, OptionalDouble limit) {
    this.weave = weave;
    this.limit = limit;
  }

  /** Returns when each of this session's methods that has lost its probes lost them. */
  public Map<String, Instant> removed() {
    return Map.copyOf(removed);
  }

  /**
   * Returns the estimated cost of all probes in the JVM, as a share of the process's CPU time,
   * since the last call; or the last figure again, if nothing has been measured since.
   */
  public synchronized OptionalDouble takeOverhead() {
    if (cpuNanos > 0) {
      overhead = OptionalDouble.of(Math.min(1, probeNanos / cpuNanos));
      probeNanos = 0;
      cpuNanos = 0;
    }
    return overhead;
  }

  synchronized void addTick(double probeNanos, double cpuNanos) {
    this.probeNanos += probeNanos;
    this.cpuNanos += cpuNanos;
  }

  void noteRemoved(Collection<String> rows) {
    Instant now = Instant.now();
    for (String row : rows) {
      if (weave.includes(row)) {
        removed.putIfAbsent(row, now);
      }
    }
  }

  boolean demandsEveryCallOf(String row) {
    return limit.isEmpty() && weave.includes(row);
  }
}
