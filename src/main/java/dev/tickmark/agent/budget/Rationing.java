package dev.tickmark.agent.budget;

import dev.tickmark.region.MethodProbes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Decides, tick by tick, which methods give way.
 *
 * <p>While timing every call fits in the allowance, nothing does. Otherwise counting is paid for
 * first, and what is left buys each method the same number of timed calls, so only the hottest are
 * sampled. If counting alone leaves too little for several ticks in a row, the hottest go. Removing
 * a probe makes the JVM compile its callers again, and lasts, so a burst does not trigger it. It
 * goes far past the mark in one step, because the application then speeds up and calls the
 * remaining methods more often.
 */
final class Rationing {
  /** The share of the allowance that counting may take, and what removal brings it down to. */
  private static final double COUNTING_LIMIT = 0.8;

  private static final double COUNTING_TARGET = 0.03;
  private static final int TICKS_BEFORE_REMOVAL = 4;

  /** Fewer timed calls a tick than this would save nothing and blur the percentiles. */
  private static final double FEWEST_TIMED_CALLS = 32;

  /** Sampling thins at once but thickens slowly, so that bursts do not each meet the full cost. */
  private static final int TICKS_BEFORE_THICKENING = 4;

  /** A method is cheap to time if that adds under half of the budget to its own self time. */
  private static final double CHEAP = 0.5;

  private int ticksOverLimit;

  /**
   * Sets each method's {@link Load#shift}, and returns those whose probes must go.
   *
   * @param budget the share of {@code workNanos} that the probes may cost
   * @param workNanos the CPU time of the application itself during the tick
   */
  List<Load> decide(List<Load> loads, Costs costs, double budget, double workNanos) {
    double allowance = budget * workNanos;
    double wanted = 0;
    double reserved = 0;
    List<Load> dear = new ArrayList<>();
    for (Load load : loads) {
      double cost = load.calls * (Costs.COUNTING_NANOS + load.timingNanos(costs));
      wanted += cost;
      if (cost <= CHEAP * budget * load.selfNanos) {
        reserved += cost;
        moveTo(load, 0);
      } else {
        dear.add(load);
      }
    }
    if (wanted <= allowance) {
      dear.forEach(load -> moveTo(load, 0));
      ticksOverLimit = 0;
      return List.of();
    }
    dear.sort(Comparator.comparingLong(load -> -load.calls));
    // Cheap methods that mostly wait can cost any share of the CPU time; the rest keep half.
    allowance -= Math.min(reserved, allowance / 2);

    double counting = dear.stream().mapToLong(load -> load.calls).sum() * Costs.COUNTING_NANOS;
    double timing = Math.max(allowance - counting, (1 - COUNTING_LIMIT) * allowance);

    double level = Math.max(level(dear, costs, timing), FEWEST_TIMED_CALLS);
    for (Load load : dear) {
      moveTo(load, shiftFor(load.calls / level));
    }
    ticksOverLimit = counting > COUNTING_LIMIT * allowance ? ticksOverLimit + 1 : 0;
    if (ticksOverLimit < TICKS_BEFORE_REMOVAL) {
      return List.of();
    }
    ticksOverLimit = 0;
    int removed = 0;
    while (removed < dear.size() && counting > COUNTING_TARGET * allowance) {
      counting -= dear.get(removed++).calls * Costs.COUNTING_NANOS;
    }
    return dear.subList(0, removed);
  }

  /** Returns the most timed calls that any one method can have, if all share {@code nanos}. */
  private static double level(List<Load> hottestFirst, Costs costs, double nanos) {
    double oneCallOfEach = hottestFirst.stream().mapToDouble(load -> load.timingNanos(costs)).sum();
    for (int i = hottestFirst.size() - 1; i >= 0; i--) {
      Load coolest = hottestFirst.get(i);
      if (coolest.calls > nanos / oneCallOfEach) {
        return nanos / oneCallOfEach;
      }
      nanos -= coolest.calls * coolest.timingNanos(costs);
      oneCallOfEach -= coolest.timingNanos(costs);
    }
    return Double.POSITIVE_INFINITY;
  }

  private static int shiftFor(double callsPerTimedCall) {
    int shift = 0;
    while (shift < MethodProbes.MAX_SHIFT && 1 << shift < callsPerTimedCall) {
      shift++;
    }
    return shift;
  }

  private static void moveTo(Load load, int shift) {
    if (shift >= load.shift) {
      load.shift = shift;
      load.slackTicks = 0;
    } else if (++load.slackTicks >= TICKS_BEFORE_THICKENING) {
      load.shift = Math.max(shift, load.shift - 2);
    }
  }
}
