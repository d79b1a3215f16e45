package dev.tickmark.export.trace;

import dev.tickmark.export.Window;
import dev.tickmark.text.Units;
import dev.tickmark.trace.buffer.TraceEvent;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pairs the two ends of each link. A key's first send meets its first receive, and so on. */
final class Links implements Closeable {
  /** Takes a link, either end of which may be missing. Each holds its clock's number as its end. */
  private interface Action {
    void accept(@Nullable Mark send, @Nullable Mark receive) throws IOException;
  }

  private final Sorter ends =
      new Sorter(Comparator.comparingLong(Mark::value).thenComparingLong(Mark::time));
  private final Clocks clocks;
  private final Names names;
  private long count;
  private long unmatched;
  private long backwards;

  Links(Clocks clocks, Names names) {
    this.clocks = clocks;
    this.names = names;
  }

  void add(Mark end, int clock) throws IOException {
    ends.add(
        new Mark(end.kind(), end.node(), end.name(), end.time(), clock, end.order(), end.value()));
  }

  /** Returns what to add to hosts' clocks so that no message arrives before it was sent. */
  Map<String, Long> hostShifts() throws IOException {
    HostShifts shifts = new HostShifts();
    forEach(
        (send, receive) -> {
          if (send != null
              && receive != null
              && send.end() != Clocks.OWN
              && receive.end() != Clocks.OWN) {
            WallClock from = clocks.get((int) send.end());
            WallClock to = clocks.get((int) receive.end());
            shifts.message(
                from.host, to.host, to.toNanos(receive.time()) - from.toNanos(send.time()));
          }
        });
    return shifts.solve();
  }

  /**
   * Gives the marks of the links that lie in a window. Each has its link's number as its value, and
   * the other end's container as its end. An end that is alone there becomes an instant event.
   */
  void emit(Window window, Sorter.Action action) throws IOException {
    forEach(
        (send, receive) -> {
          if (send == null || receive == null) {
            unmatched++;
            alone(send, " (never received)", window, action);
            alone(receive, "(received from an unknown sender)", window, action);
            return;
          }
          long sent = time(send);
          long received = Math.max(sent, time(receive));
          backwards += received == time(receive) ? 0 : 1;
          if (window.contains(sent) && window.contains(received)) {
            count++;
            action.accept(
                new Mark(
                    send.kind(),
                    send.node(),
                    send.name(),
                    sent,
                    receive.node(),
                    send.order(),
                    count));
            action.accept(
                new Mark(
                    receive.kind(),
                    receive.node(),
                    send.name(),
                    received,
                    send.node(),
                    receive.order(),
                    count));
          } else {
            alone(send, " (received after the window)", window, action);
            alone(receive, "(sent before the window)", window, action);
          }
        });
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (unmatched > 0) {
      warnings.add(
          Units.count(unmatched)
              + " links have only one end in these recordings, which is shown as an event");
    }
    if (backwards > 0) {
      warnings.add(
          Units.count(backwards) + " links end before they begin, and are shown as taking no time");
    }
    return warnings;
  }

  @Override
  public void close() throws IOException {
    ends.close();
  }

  private void alone(@Nullable Mark end, String note, Window window, Sorter.Action action)
      throws IOException {
    if (end != null && window.contains(time(end))) {
      int name = names.number(names.get(end.name()) + note);
      action.accept(new Mark(TraceEvent.INSTANT, end.node(), name, time(end), 0, end.order(), 0));
    }
  }

  private long time(Mark end) {
    return Math.max(0, clocks.toTime((int) end.end(), end.time()));
  }

  private void forEach(Action action) throws IOException {
    // Ends of one key and one kind, that the other kind has yet to meet.
    Deque<Mark> waiting = new ArrayDeque<>();
    ends.forEach(
        end -> {
          if (!waiting.isEmpty() && waiting.element().value() != end.value()) {
            release(waiting, action);
          }
          if (waiting.isEmpty() || waiting.element().kind() == end.kind()) {
            waiting.add(end);
          } else if (end.kind() == TraceEvent.SEND) {
            action.accept(end, waiting.remove());
          } else {
            action.accept(waiting.remove(), end);
          }
        });
    release(waiting, action);
  }

  private static void release(Deque<Mark> waiting, Action action) throws IOException {
    for (Mark end; (end = waiting.poll()) != null; ) {
      action.accept(
          end.kind() == TraceEvent.SEND ? end : null, end.kind() == TraceEvent.SEND ? null : end);
    }
  }
}
