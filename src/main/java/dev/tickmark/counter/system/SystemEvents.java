package dev.tickmark.counter.system;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import dev.tickmark.perthread.VirtualThreads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The hardware, kernel and JVM events of one run of an event set. */
public final class SystemEvents {
  private static final String VIRTUAL =
      "a virtual thread has no counters of its own; measure on a platform thread";
  private static final String OTHER_THREAD =
      "it counts the thread that started the set; read it on that thread";

  private final Thread owner = Thread.currentThread();
  private final boolean virtual = VirtualThreads.isVirtual(owner);
  private final Map<String, Figure> figures = new LinkedHashMap<>();
  private final List<String> perfNames = new ArrayList<>();
  private final @Nullable PerfCounters perf;

  /** The events at one moment. */
  public static final class Counts {
    private final Map<String, PerfCount> counts = new HashMap<>();

    private Counts() {}

    /** Returns what a reader sees of one event who began at {@code start}. */
    public Reading since(Counts start, String name) {
      Figure figure = Figure.named(name);
      boolean level = figure != null && figure.mode() == Mode.INSTANT;
      return get(name).since(level ? new PerfCount() : start.get(name));
    }

    private PerfCount get(String name) {
      return Objects.requireNonNull(counts.get(name), name);
    }
  }

  /** Opens the events on the calling thread. */
  public SystemEvents(List<String> names) {
    this(PerfOpener.SYSTEM, names);
  }

  SystemEvents(PerfOpener opener, List<String> names) {
    List<PerfEvent> events = new ArrayList<>();
    for (String name : names) {
      Figure figure = Figure.named(name);
      if (figure != null) {
        figures.put(name, figure);
      } else {
        perfNames.add(name);
        events.add(Objects.requireNonNull(PerfEvent.named(name), name));
      }
    }
    perf = virtual || events.isEmpty() ? null : new PerfCounters(opener, events, () -> true);
    take(null); // so that the first reading that matters counts no class loading
  }

  /** Returns whether this is the name of a hardware, kernel or JVM event. */
  public static boolean has(String name) {
    return Figure.named(name) != null || PerfEvent.named(name) != null;
  }

  /**
   * Reads every event.
   *
   * @param onlySince the one start that the result will be compared with, which may allow a cheaper
   *     read; null if the result may itself become a start
   */
  public Counts take(@Nullable Counts onlySince) {
    String objection = virtual ? VIRTUAL : owner == Thread.currentThread() ? null : OTHER_THREAD;
    if (perf != null && objection == null) {
      perf.read(onlySince != null);
      if (onlySince != null && needsScaling(perf, onlySince)) {
        perf.read(false);
      }
    }
    Counts now = new Counts();
    figures.forEach((name, figure) -> now.counts.put(name, read(figure, objection)));
    for (int i = 0; i < perfNames.size(); i++) {
      now.counts.put(
          perfNames.get(i),
          perf != null && objection == null ? perf.counts[i].copy() : failed(objection));
    }
    return now;
  }

  /** Gives the kernel its counters back. */
  public void close() {
    if (perf != null) {
      perf.release();
    }
  }

  private boolean needsScaling(PerfCounters open, Counts start) {
    for (int i = 0; i < open.counts.length; i++) {
      if (open.counts[i].missedNanos() != start.get(perfNames.get(i)).missedNanos()) {
        return true;
      }
    }
    return false;
  }

  private static PerfCount read(Figure figure, @Nullable String objection) {
    if (objection != null && figure.isPerThread()) {
      return failed(objection);
    }
    PerfCount count = new PerfCount();
    count.count = figure.read();
    return count.count < 0 ? failed(figure.failure()) : count;
  }

  private static PerfCount failed(@Nullable String reason) {
    PerfCount count = new PerfCount();
    count.failure = reason;
    return count;
  }
}
