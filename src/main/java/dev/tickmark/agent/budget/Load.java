package dev.tickmark.agent.budget;

/** One method's calls during the last tick, and how it is being rationed. */
final class Load {
  final int id;
  final String name;

  long calls;
  long timedCalls;
  long selfNanos;

  /** It is timed on one call in 2^shift. */
  int shift;

  /** For how many ticks in a row sparser sampling than needed has been kept. */
  int slackTicks;

  /** What its measures add to each timed call. */
  double extraNanos;

  private long count;
  private long timedCount;
  private long totalSelfNanos;

  Load(int id, String name) {
    this.id = id;
    this.name = name;
  }

  /** Takes the method's running figures, and keeps what they gained since the last time. */
  void advanceTo(long count, long timedCount, long totalSelfNanos) {
    calls = count - this.count;
    timedCalls = timedCount - this.timedCount;
    selfNanos = totalSelfNanos - this.totalSelfNanos;
    this.count = count;
    this.timedCount = timedCount;
    this.totalSelfNanos = totalSelfNanos;
  }

  /** Returns what timing one of its calls costs, with any measures, beyond counting it. */
  double timingNanos(Costs costs) {
    return costs.timingNanos() + extraNanos;
  }

  double probeNanos(Costs costs) {
    return calls * Costs.COUNTING_NANOS + timedCalls * timingNanos(costs);
  }
}
