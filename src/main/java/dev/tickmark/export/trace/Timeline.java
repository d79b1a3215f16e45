package dev.tickmark.export.trace;

import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.export.Window;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.read.Merged;
import dev.tickmark.text.Units;
import dev.tickmark.trace.buffer.TraceEvent;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.BufferUnderflowException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The traces in any number of recordings, on one clock and in the order of time. */
public final class Timeline implements Closeable {
  private final Window window;
  private final Tree tree = new Tree();
  private final Names names = new Names();
  private final Clocks clocks = new Clocks();
  private final Survey survey = new Survey(tree, names, clocks);
  private final Sorter marks = new Sorter(this::compare);
  private final List<Notice> notices = new ArrayList<>();

  /** Each run's counters so far. */
  private final Map<Long, Map<String, CounterValue>> counters = new HashMap<>();

  /** The last value that each variable had before the window. */
  private final Map<List<Integer>, Mark> carried = new HashMap<>();

  private List<Node> nodes = List.of();
  private long calls;

  private Timeline(Window window) {
    this.window = window;
  }

  /**
   * Reads a window of the recordings.
   *
   * @throws IOException with a message fit for the user
   */
  public static Timeline read(List<Path> files, Window window) throws IOException {
    Merged.requireFiles(files);
    Timeline timeline = new Timeline(window);
    try {
      timeline.load(files);
      return timeline;
    } catch (IllegalArgumentException | BufferUnderflowException e) {
      timeline.close();
      throw new IOException("the trace makes no sense, though its checksums are right", e);
    } catch (IOException e) {
      timeline.close();
      throw e;
    }
  }

  /** Returns what the user should know of it: what is missing, and what was moved. */
  public List<Notice> notices() {
    return List.copyOf(notices);
  }

  /** Writes it for Paje's tools. Ungrouped, the containers that do anything are all at the top. */
  public void writePaje(OutputStream out, boolean grouped) throws IOException {
    play(new PajeWriter(out, grouped));
  }

  /** Writes it for Perfetto and Chrome. */
  public void writeChrome(OutputStream out, boolean grouped) throws IOException {
    play(new ChromeWriter(out, grouped));
  }

  @Override
  public void close() throws IOException {
    try (marks) {
      survey.links.close();
    }
  }

  private void load(List<Path> files) throws IOException {
    Merged merged = Merged.read(files, survey);
    survey.finish();
    nodes = tree.rank();
    Merged.read(files, this::gather);
    survey.links.emit(window, marks::add);
    for (Mark value : carried.values()) {
      marks.add(
          new Mark(
              value.kind(),
              value.node(),
              value.name(),
              window.from(),
              0,
              Long.MIN_VALUE + value.name(),
              value.value()));
    }
    merged.summary().notices().stream()
        .filter(notice -> notice.severity() != Notice.Severity.INFO)
        .forEach(notices::add);
    if (marks.isEmpty()) {
      notices.add(
          new Notice(Notice.Severity.WARNING, "Nothing was traced in this stretch of time"));
    }
    notices.addAll(survey.notices(merged.summary()));
  }

  private void gather(Header run, Interval interval) throws IOException {
    if (!survey.hasSeen(run, interval)) {
      return;
    }
    Map<String, CounterValue> totals = counters.computeIfAbsent(run.runId(), id -> new TreeMap<>());
    interval
        .counters()
        .forEach(counter -> totals.merge(counter.name(), counter, CounterValue::followedBy));
    long anchorTime = -1;
    for (byte[] bytes : interval.trace()) {
      Batch batch = new Batch(bytes, run, tree, names);
      int clock = clocks.number(run, batch);
      batch.read((event, ownClock) -> add(event, ownClock ? Clocks.OWN : clock));
      anchorTime = clocks.toTime(clock, batch.anchorTicks);
      if (batch.dropped > 0) {
        addToProcess(
            run, TraceEvent.INSTANT, Units.count(batch.dropped) + " events dropped", anchorTime, 0);
      }
    }
    for (CounterValue counter : anchorTime < 0 ? List.<CounterValue>of() : interval.counters()) {
      Number value = totals.getOrDefault(counter.name(), counter).value();
      if (value instanceof Long count) {
        addToProcess(run, Mark.COUNT, counter.name(), anchorTime, count);
      } else if (value instanceof Double real && Double.isFinite(real)) {
        addToProcess(
            run, TraceEvent.VARIABLE, counter.name(), anchorTime, Double.doubleToLongBits(real));
      }
    }
  }

  private void addToProcess(Header run, int kind, String name, long time, long value)
      throws IOException {
    add(
        new Mark(kind, tree.process(run).index, names.number(name), time, time, 0, value),
        Clocks.OWN);
  }

  private void add(Mark event, int clock) throws IOException {
    if (event.kind() == TraceEvent.SEND || event.kind() == TraceEvent.RECEIVE) {
      return;
    }
    long start = Math.max(0, clocks.toTime(clock, event.time()));
    long end = Math.max(start, clocks.toTime(clock, event.end()));
    // Of two calls that begin together, the one that was recorded later is around the other.
    long order = event.kind() == TraceEvent.CALL ? - ++calls : event.order();
    if (window.meets(start, end)) {
      marks.add(
          new Mark(
              event.kind(),
              event.node(),
              event.name(),
              Math.max(start, window.from()),
              Math.min(end, window.to()),
              order,
              event.value()));
    } else if (start < window.from()
        && (event.kind() == TraceEvent.VARIABLE || event.kind() == Mark.COUNT)) {
      carried.put(List.of(event.node(), event.name()), event);
    }
  }

  private void play(TraceWriter writer) throws IOException {
    writer.open(nodes);
    Player player = new Player(writer, tree, names);
    marks.forEach(player::play);
    player.finish();
  }

  private int compare(Mark one, Mark other) {
    if (one.time() != other.time()) {
      return Long.compare(one.time(), other.time());
    }
    int byContainer = Integer.compare(tree.get(one.node()).rank, tree.get(other.node()).rank);
    return byContainer != 0 ? byContainer : Long.compare(one.order(), other.order());
  }
}
