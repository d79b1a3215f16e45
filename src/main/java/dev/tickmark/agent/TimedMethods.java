package dev.tickmark.agent;

import dev.tickmark.agent.budget.Budget;
import dev.tickmark.agent.budget.Share;
import dev.tickmark.agent.weave.Weave;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Removal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;

/** The calls of one session's methods, out of all that have probes. */
final class TimedMethods implements Predicate<String>, AutoCloseable {
  final MatchNotices notices;

  private final Weave weave;
  private final Budget budget;
  private final Share share;

  /** Rows reported as removed. They stay out even if another session brings their probes back. */
  private final Set<String> stopped = new HashSet<>();

  TimedMethods(Weave weave, Budget budget, OptionalDouble limit, boolean watched) {
    this.weave = weave;
    this.budget = budget;
    share = budget.join(weave, limit);
    notices = new MatchNotices(weave, watched);
  }

  /** Returns whether a row is this session's. */
  @Override
  public boolean test(String row) {
    return weave.includes(row) && !stopped.contains(row);
  }

  /** Returns the rows that have lost their probes since the last time. */
  List<Removal> newRemovals() {
    List<Removal> removals = new ArrayList<>();
    for (Map.Entry<String, Instant> removed : share.removed().entrySet()) {
      if (stopped.add(removed.getKey())) {
        removals.add(new Removal(removed.getKey(), removed.getValue()));
      }
    }
    return removals;
  }

  double overhead() {
    return share.takeOverhead().orElse(Interval.UNKNOWN);
  }

  @Override
  public void close() {
    try {
      weave.close();
    } finally {
      budget.leave(share);
    }
  }
}
