package dev.tickmark.recording.format;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.StatsCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns headers and intervals into frames. */
public final class Encoder {
  // The sections of an interval. A reader skips those that it does not know.
  public static final int REGIONS = 1;
  public static final int OVERHEAD = 2;
  public static final int REMOVALS = 3;
  public static final int NOTICES = 4;
  public static final int COUNTERS = 5;
  public static final int DETAILS = 6;
  public static final int TRACE = 7;

  // A counter's flags.
  public static final int INSTANT = 1;
  public static final int DOUBLE = 2;
  public static final int UNAVAILABLE = 4;

  /** A section ends with the entry that passes this; the rest of a frame is room for notices. */
  private static final int FULL_BYTES = Frame.MAX_PAYLOAD_BYTES - (1 << 20);

  private static final int MAX_SHARED_BYTES = 255;

  private Encoder() {}

  /** Returns the frame that opens a file whose first interval has this number. */
  public static byte[] header(Header header, long sequence) {
    FrameBuilder frame = new FrameBuilder(Frame.HEADER, header.runId());
    frame.putLong(sequence);
    frame.putTime(header.start());
    frame.putLong(header.pid());
    frame.putLong(header.frequencyHz());
    frame.putText(header.host());
    frame.putText(header.jvm());
    frame.putText(header.cpu());
    frame.putText(header.clock());
    frame.putText(header.options());
    return frame.finish();
  }

  public static byte[] interval(int type, long runId, long sequence, Interval interval) {
    FrameBuilder frame = new FrameBuilder(type, runId);
    frame.putLong(sequence);
    frame.putTime(interval.end());
    frame.putLong(interval.startNanos());
    frame.putLong(interval.endNanos());
    if (!Double.isNaN(interval.overhead())) {
      int overhead = frame.beginSection(OVERHEAD);
      frame.putLong(Double.doubleToLongBits(interval.overhead()));
      frame.endSection(overhead);
    }
    List<Notice> notices = new ArrayList<>(interval.notices());
    int leftOut = putRemovals(frame, interval.removals()) + putRegions(frame, interval.regions());
    leftOut += putCounters(frame, interval.counters());
    int section = frame.beginSection(DETAILS);
    leftOut += DetailsEncoder.write(frame, interval.regions(), FULL_BYTES);
    frame.endSection(section);
    if (leftOut > 0) {
      String text = leftOut + " entries are missing from an interval that was too large to record";
      notices.add(0, new Notice(Notice.Severity.LOSS, text));
    }
    if (!putTrace(frame, interval.trace())) {
      notices.add(0, Interval.TRACE_CUT);
    }
    putNotices(frame, notices);
    return frame.finish();
  }

  /** Returns how many did not fit. Neighbours tend to be methods of a class, and share a prefix. */
  private static int putRegions(FrameBuilder frame, List<RegionStats> regions) {
    int section = frame.beginSection(REGIONS);
    byte[] previous = {};
    int done = 0;
    for (; done < regions.size() && frame.size() < FULL_BYTES; done++) {
      RegionStats region = regions.get(done);
      byte[] name = FrameBuilder.utf8(region.name());
      int shared = Math.min(MAX_SHARED_BYTES, Math.max(0, Arrays.mismatch(previous, name)));
      frame.room(1).put((byte) shared);
      frame.putText(name, shared);
      StatsCodec.encode(region, frame.room(StatsCodec.maxBytes(region)));
      previous = name;
    }
    frame.endSection(section);
    return regions.size() - done;
  }

  private static int putCounters(FrameBuilder frame, List<CounterValue> counters) {
    int section = frame.beginSection(COUNTERS);
    int done = 0;
    for (; done < counters.size() && frame.size() < FULL_BYTES; done++) {
      CounterValue counter = counters.get(done);
      Number value = counter.value();
      int kind = value == null ? UNAVAILABLE : value instanceof Double ? DOUBLE : 0;
      frame.putText(counter.name());
      frame.room(1).put((byte) (kind | (counter.mode() == Mode.INSTANT ? INSTANT : 0)));
      if (value == null) {
        frame.putText(String.valueOf(counter.reading().unavailableReason()));
      } else {
        frame.putLong(
            value instanceof Double real ? Double.doubleToLongBits(real) : value.longValue());
      }
    }
    frame.endSection(section);
    return counters.size() - done;
  }

  /** Returns whether all of it fitted. */
  private static boolean putTrace(FrameBuilder frame, List<byte[]> batches) {
    for (byte[] batch : batches) {
      if (frame.size() + batch.length > FULL_BYTES) {
        return false;
      }
      int section = frame.beginSection(TRACE);
      frame.room(batch.length).put(batch);
      frame.endSection(section);
    }
    return true;
  }

  private static int putRemovals(FrameBuilder frame, List<Removal> removals) {
    int section = frame.beginSection(REMOVALS);
    int done = 0;
    for (; done < removals.size() && frame.size() < FULL_BYTES; done++) {
      frame.putTime(removals.get(done).time());
      frame.putText(removals.get(done).name());
    }
    frame.endSection(section);
    return removals.size() - done;
  }

  @SuppressWarnings("EnumOrdinal") // the fixture of version 1 holds the order in place
  private static void putNotices(FrameBuilder frame, List<Notice> notices) {
    int section = frame.beginSection(NOTICES);
    for (Notice notice : notices) {
      byte[] text = FrameBuilder.utf8(notice.text());
      if (frame.size() + text.length < Frame.MAX_PAYLOAD_BYTES) {
        frame.room(1).put((byte) notice.severity().ordinal());
        frame.putText(text, 0);
      }
    }
    frame.endSection(section);
  }
}
