package dev.tickmark.counter.system;

import dev.tickmark.counter.library.Catalog;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Meter}'s measures beyond CPU time and context switches.
 *
 * <p>A call is too short for a multiplexed count to be scaled. So each perf event also notes, after
 * the measures, how long it has gone without a counter; a call in which that grew is unavailable.
 */
final class OtherMeasures {
  private record FigureAt(int place, Figure figure) {}

  private record LibraryEventAt(int place, String name) {}

  private final FigureAt[] figures;
  private final LibraryEventAt[] libraryEvents;
  private final List<PerfEvent> perfEvents = new ArrayList<>();
  private final int[] perfPlaces;
  private final int firstExtra;
  private final PerfOpener opener;

  /** Whether any event opened in a trial. If none did, no thread need try. */
  private volatile boolean perfWanted;

  OtherMeasures(PerfOpener opener, List<String> names, int[] places) {
    this.opener = opener;
    List<FigureAt> foundFigures = new ArrayList<>();
    List<LibraryEventAt> foundEvents = new ArrayList<>();
    perfPlaces = new int[places.length];
    for (int place : places) {
      String name = names.get(place);
      Figure figure = Figure.named(name);
      PerfEvent event = PerfEvent.named(name);
      if (figure != null) {
        foundFigures.add(new FigureAt(place, figure));
      } else if (event != null) {
        perfPlaces[perfEvents.size()] = place;
        perfEvents.add(event);
      } else {
        foundEvents.add(new LibraryEventAt(place, Catalog.withoutPrefix(name)));
      }
    }
    figures = foundFigures.toArray(FigureAt[]::new);
    libraryEvents = foundEvents.toArray(LibraryEventAt[]::new);
    firstExtra = names.size();
    perfWanted = perfEvents.stream().anyMatch(event -> opener.probe(event).failure() == null);
  }

  int extraWidth() {
    return perfEvents.size();
  }

  void close() {
    perfWanted = false;
  }

  /** Perf events come last here and first in {@link #stop}, to count little of the meter itself. */
  void start(ThreadMeter thread, long[] values) {
    PerfCounters perf = perfOf(thread);
    for (LibraryEventAt event : libraryEvents) {
      values[event.place()] = read(event);
    }
    for (FigureAt figure : figures) {
      values[figure.place()] = Meter.orUnavailable(figure.figure().read());
    }
    if (perf != null) {
      perf.read(true);
    }
    for (int i = 0; i < perfEvents.size(); i++) {
      PerfCount count = countOf(perf, i);
      values[perfPlaces[i]] = count == null ? Meter.UNAVAILABLE : count.count;
      values[firstExtra + i] = count == null ? 0 : count.missedNanos();
    }
  }

  void stop(ThreadMeter thread, long[] values) {
    PerfCounters perf = perfWanted ? thread.perf.get(this) : null;
    if (perf != null) {
      perf.read(true);
    }
    for (int i = 0; i < perfEvents.size(); i++) {
      PerfCount count = countOf(perf, i);
      long missedBefore = values[firstExtra + i];
      long now =
          count == null || count.missedNanos() != missedBefore ? Meter.UNAVAILABLE : count.count;
      change(values, perfPlaces[i], now);
    }
    for (FigureAt figure : figures) {
      change(values, figure.place(), Meter.orUnavailable(figure.figure().read()));
    }
    for (LibraryEventAt event : libraryEvents) {
      change(values, event.place(), read(event));
    }
  }

  private @Nullable PerfCounters perfOf(ThreadMeter thread) {
    if (!perfWanted) {
      return null;
    }
    PerfCounters perf = thread.perf.get(this);
    return perf != null || !thread.mayRetry() ? perf : open(thread);
  }

  private @Nullable PerfCounters open(ThreadMeter thread) {
    try {
      thread.perf.keySet().removeIf(measures -> !measures.perfWanted);
      PerfCounters perf = new PerfCounters(opener, perfEvents, () -> perfWanted);
      if (perf.isOpen()) {
        thread.perf.put(this, perf);
        return perf;
      }
      perf.release();
    } catch (OutOfMemoryError e) {
      // The measure is unavailable for now, and whatever was opened goes with the thread.
    }
    thread.backOff();
    return null;
  }

  private static @Nullable PerfCount countOf(@Nullable PerfCounters perf, int event) {
    return perf == null || perf.counts[event].failure != null ? null : perf.counts[event];
  }

  private static long read(LibraryEventAt event) {
    return Catalog.threadValue(event.name());
  }

  private static void change(long[] values, int at, long now) {
    values[at] = Meter.change(values[at], now);
  }
}
