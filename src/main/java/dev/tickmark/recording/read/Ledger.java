package dev.tickmark.recording.read;

import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which of a run's numbered intervals have been read, from whatever files and in whatever order.
 * That tells both what comes twice and what never came. It grows only with the gaps.
 */
final class Ledger {
  private static final int MAX_GAPS_NAMED = 5;

  /** Consecutive intervals, up to but not including the one numbered {@code next}. */
  private record Stretch(long next, Instant start, Instant end, long startNanos, long endNanos) {
    Stretch followedBy(Stretch later) {
      return new Stretch(later.next, start, later.end, startNanos, later.endNanos);
    }
  }

  /** The name of the first file in which the run was met. */
  private final String name;

  private final NavigableMap<Long, Stretch> stretches = new TreeMap<>();
  private @Nullable Header header;
  private long firstInAnyPart = Long.MAX_VALUE;
  private long endSequence = -1;

  Ledger(String name) {
    this.name = name;
  }

  /** Notes the header of a part that begins with this interval. */
  void open(Header header, long sequence) {
    this.header = header;
    firstInAnyPart = Math.min(firstInAnyPart, sequence);
  }

  String name() {
    return name;
  }

  @Nullable Header header() {
    return header;
  }

  boolean has(long sequence) {
    Map.Entry<Long, Stretch> before = stretches.floorEntry(sequence);
    return before != null && sequence < before.getValue().next();
  }

  /** Notes an interval that the ledger does not yet have. */
  void add(long sequence, Interval interval, boolean last) {
    Stretch stretch =
        new Stretch(
            sequence + 1,
            interval.start(),
            interval.end(),
            interval.startNanos(),
            interval.endNanos());
    Stretch after = stretches.remove(sequence + 1);
    stretch = after == null ? stretch : stretch.followedBy(after);
    Map.Entry<Long, Stretch> before = stretches.floorEntry(sequence);
    if (before != null && before.getValue().next() == sequence) {
      stretches.put(before.getKey(), before.getValue().followedBy(stretch));
    } else {
      stretches.put(sequence, stretch);
    }
    endSequence = last ? Math.max(endSequence, sequence) : endSequence;
  }

  /** Returns when the earliest interval began, or null if there is none. */
  @Nullable Instant start() {
    return stretches.isEmpty() ? null : stretches.firstEntry().getValue().start();
  }

  /** Returns the end of the latest interval by the run's monotonic clock, or 0 if it has none. */
  long endNanos() {
    return stretches.isEmpty() ? 0 : stretches.lastEntry().getValue().endNanos();
  }

  /** Returns whether both runs recorded the same process at the same time. */
  boolean overlaps(Ledger other) {
    return header != null
        && other.header != null
        && header.pid() == other.header.pid()
        && header.host().equals(other.header.host())
        && beganBeforeEndOf(other)
        && other.beganBeforeEndOf(this);
  }

  private boolean beganBeforeEndOf(Ledger other) {
    Instant start = start();
    return start != null
        && !other.stretches.isEmpty()
        && start.isBefore(other.stretches.lastEntry().getValue().end());
  }

  /** Words what is missing from the last {@code windowNanos} of the run. */
  List<String> losses(long windowNanos) {
    List<String> losses = new ArrayList<>();
    Stretch previous = null;
    for (Map.Entry<Long, Stretch> entry : stretches.entrySet()) {
      Stretch stretch = entry.getValue();
      if (entry.getKey() > 0 && endNanos() - stretch.startNanos() < windowNanos) {
        losses.add(gap(previous, entry.getKey(), stretch.start()));
      }
      previous = stretch;
    }
    if (losses.size() > MAX_GAPS_NAMED) {
      String rest = name + " has " + (losses.size() - MAX_GAPS_NAMED) + " more gaps";
      losses.subList(MAX_GAPS_NAMED, losses.size()).clear();
      losses.add(rest);
    }
    if (previous == null || previous.next() != endSequence + 1) {
      losses.add(
          name
              + " has no end: its JVM is still running or was killed, or writing failed."
              + (previous == null ? "" : " Calls after " + time(previous.end()) + " are missing"));
    }
    return losses;
  }

  private String gap(@Nullable Stretch before, long next, Instant until) {
    long count = next - (before == null ? 0 : before.next());
    Instant from = before != null ? before.end() : header != null ? header.start() : null;
    return name
        + " lacks "
        + (count == 1 ? "1 interval" : count + " intervals")
        + (from == null ? "" : " from " + time(from))
        + " to "
        + time(until)
        + (before == null && next == firstInAnyPart
            ? ": rotation dropped the earlier parts, or they are not beside it"
            : "");
  }

  private static Instant time(Instant time) {
    return time.truncatedTo(ChronoUnit.MILLIS);
  }
}
