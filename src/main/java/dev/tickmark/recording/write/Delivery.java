package dev.tickmark.recording.write;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.platform.FileAccess;
import dev.tickmark.platform.Log;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.trace.buffer.Backlog;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes intervals from a source to a sink without losing any. What a sink refuses is kept, and
 * merged with what comes next, so an outage costs detail in time but no calls.
 */
final class Delivery {
  private final Supplier<Interval> source;
  private final Sink sink;
  private final @Nullable Consumer<IOException> onFailure;

  private @Nullable Interval unwritten;

  /** Whether calls may have left the source and not reached {@code unwritten}. */
  private boolean holding;

  private @Nullable Throwable trouble;
  private boolean failed;
  private boolean ended;
  private volatile boolean warned;
  private volatile boolean writing;
  private volatile long writingSinceNanos;

  Delivery(Supplier<Interval> source, Sink sink, @Nullable Consumer<IOException> onFailure) {
    this.source = source;
    this.sink = sink;
    this.onFailure = onFailure;
  }

  /** Delivers the next interval, and returns whether the sink is of any further use. */
  boolean deliver(boolean last) {
    try {
      return tryDeliver(last);
    } catch (RuntimeException | Error e) {
      // Most likely the heap is full, so nothing here may allocate. The application may yet
      // recover.
      trouble = e;
      return true;
    }
  }

  private boolean tryDeliver(boolean last) {
    if (trouble != null) {
      warn("failed for a time" + (holding ? ", and may have lost an interval: " : ": ") + trouble);
      keep(
          holding ? Notice.Severity.LOSS : Notice.Severity.WARNING,
          (holding ? "An interval may be missing: " : "Writing failed for a time: ") + trouble);
      trouble = null;
    }
    holding = true;
    Interval next = source.get();
    Interval all = unwritten == null ? next : unwritten.plus(next);
    unwritten = ended && isIdle(all) ? null : all;
    holding = false;
    try {
      if (unwritten != null) {
        write(all, last);
      }
      return true;
    } catch (IOException e) {
      return survives(e);
    }
  }

  /** Returns for how long the write in progress has lasted. Any thread may ask. */
  long stalledNanos() {
    return writing ? System.nanoTime() - writingSinceNanos : 0;
  }

  /** Logs the recording's first trouble, and no other. Any thread may call it. */
  void warn(String trouble) {
    if (!warned) {
      warned = true;
      Log.warnOnce("recording to " + sink, "The recording to " + sink + " " + trouble);
    }
  }

  void close() {
    try {
      sink.close();
    } catch (IOException e) {
      warn("could not be closed, and may lack its end: " + FileAccess.explain(e));
    }
  }

  private void write(Interval interval, boolean last) throws IOException {
    writingSinceNanos = System.nanoTime();
    writing = true;
    try {
      sink.write(interval, last);
    } finally {
      writing = false;
    }
    unwritten = null;
    ended = last;
  }

  private boolean survives(IOException e) {
    if (sink.canResume()) {
      String reason = FileAccess.explain(e);
      warn("cannot be written: " + reason + ". Its figures are kept in memory until it can");
      keep(Notice.Severity.WARNING, "Writing failed for a time (" + reason + "), and was made up");
    }
    if (!failed && onFailure != null) {
      onFailure.accept(e);
    }
    failed = true;
    return sink.canResume();
  }

  private void keep(Notice.Severity severity, String text) {
    Interval notice = Interval.of(List.of(new Notice(severity, text)));
    unwritten = unwritten == null ? notice : unwritten.plus(notice);
  }

  private static boolean isIdle(Interval interval) {
    for (CounterValue counter : interval.counters()) {
      if (counter.mode() == Mode.DELTA && counter.value() != null) {
        return false;
      }
    }
    for (byte[] batch : interval.trace()) {
      if (Backlog.holdsEvents(batch)) {
        return false;
      }
    }
    return interval.regions().isEmpty()
        && interval.removals().isEmpty()
        && interval.notices().isEmpty();
  }
}
