package dev.tickmark.export.trace;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds how far to move each host's clock forward, so that no message arrives before it was sent.
 */
final class HostShifts {
  private record Route(String from, String to) {}

  private final Map<Route, Long> leastLatency = new LinkedHashMap<>();

  /** Notes a message's latency as the two hosts' own clocks give it, which may be negative. */
  void message(String from, String to, long latencyNanos) {
    if (!from.equals(to)) {
      leastLatency.merge(new Route(from, to), latencyNanos, Math::min);
    }
  }

  /**
   * Returns the least shifts that will do, for the hosts that need one, by Bellman and Ford's
   * method. If clocks drift so far apart that none will do, it stops short.
   */
  Map<String, Long> solve() {
    Map<String, Long> shifts = new TreeMap<>();
    long hosts = leastLatency.keySet().stream().map(Route::to).distinct().count();
    boolean moved = true;
    for (long round = 0; round < hosts && moved; round++) {
      moved = false;
      for (Map.Entry<Route, Long> route : leastLatency.entrySet()) {
        long needed = shifts.getOrDefault(route.getKey().from(), 0L) - route.getValue();
        if (needed > shifts.getOrDefault(route.getKey().to(), 0L)) {
          shifts.put(route.getKey().to(), needed);
          moved = true;
        }
      }
    }
    return shifts;
  }
}
