package dev.tickmark.recording.read;

import static dev.tickmark.trace.buffer.Decoding.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Encoder;
import dev.tickmark.recording.format.Frame;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Removal;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.StatsCodec;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns frames back into what {@link Encoder} was given. A payload that makes no sense causes an
 * {@code IllegalArgumentException} or a {@code BufferUnderflowException}.
 */
final class Decoder {
  private static final Notice.Severity[] SEVERITIES = Notice.Severity.values();

  private final byte[] name = new byte[0xFF + 0xFFFF];

  /** Returns the number with which every known type of payload begins. */
  static long sequence(Frame frame) {
    long sequence = frame.payload().duplicate().getLong();
    require(sequence >= 0 && sequence < Long.MAX_VALUE, "interval number");
    return sequence;
  }

  static Header header(Frame frame) {
    ByteBuffer in = frame.payload().duplicate().position(Long.BYTES);
    Instant start = time(in);
    long pid = in.getLong();
    long frequencyHz = in.getLong();
    return new Header(
        frame.runId(), start, text(in), pid, text(in), text(in), text(in), frequencyHz, text(in));
  }

  /** Returns the frame's interval; without its figures, which are most of the work, if so asked. */
  Interval interval(Frame frame, boolean withRegions) {
    ByteBuffer in = frame.payload().duplicate().position(Long.BYTES);
    Instant end = time(in);
    long startNanos = in.getLong();
    long endNanos = in.getLong();
    require((endNanos - startNanos) >>> 61 == 0, "span");
    List<RegionStats> regions = new ArrayList<>();
    List<CounterValue> counters = new ArrayList<>();
    double overhead = Interval.UNKNOWN;
    List<Removal> removals = new ArrayList<>();
    List<Notice> notices = new ArrayList<>();
    List<byte[]> trace = new ArrayList<>();
    while (in.hasRemaining()) {
      int tag = Byte.toUnsignedInt(in.get());
      ByteBuffer section = take(in, in.getInt());
      switch (tag) {
        case Encoder.REGIONS -> readRegions(withRegions ? section : section.limit(0), regions);
        case Encoder.DETAILS ->
            DetailsDecoder.read(withRegions ? section : section.limit(0), regions);
        case Encoder.COUNTERS -> readCounters(withRegions ? section : section.limit(0), counters);
        case Encoder.OVERHEAD -> overhead = overhead(section);
        case Encoder.REMOVALS -> readRemovals(section, removals);
        case Encoder.NOTICES -> readNotices(section, notices);
        case Encoder.TRACE -> readTrace(withRegions ? section : section.limit(0), trace);
        default -> {}
      }
    }
    return new Interval(
        end, startNanos, endNanos, regions, counters, overhead, removals, notices, trace);
  }

  private void readRegions(ByteBuffer in, List<RegionStats> regions) {
    for (int length = 0; in.hasRemaining(); ) {
      int shared = Byte.toUnsignedInt(in.get());
      require(shared <= length, "name");
      length = shared + Short.toUnsignedInt(in.getShort());
      in.get(name, shared, length - shared);
      regions.add(StatsCodec.decode(new String(name, 0, length, UTF_8), in));
    }
  }

  private static void readCounters(ByteBuffer in, List<CounterValue> counters) {
    while (in.hasRemaining()) {
      String name = text(in);
      int flags = in.get();
      Reading reading =
          switch (flags & ~Encoder.INSTANT) {
            case 0 -> Reading.of(in.getLong());
            case Encoder.DOUBLE -> Reading.of(in.getDouble());
            case Encoder.UNAVAILABLE -> Reading.unavailable(text(in));
            default -> throw new IllegalArgumentException("an impossible kind of counter");
          };
      Mode mode = (flags & Encoder.INSTANT) == 0 ? Mode.DELTA : Mode.INSTANT;
      counters.add(new CounterValue(name, mode, reading));
    }
  }

  private static void readTrace(ByteBuffer in, List<byte[]> trace) {
    if (in.hasRemaining()) {
      byte[] batch = new byte[in.remaining()];
      in.get(batch);
      trace.add(batch);
    }
  }

  private static double overhead(ByteBuffer in) {
    double overhead = in.getDouble();
    return overhead >= 0 && overhead <= Float.MAX_VALUE ? overhead : Interval.UNKNOWN;
  }

  private static void readRemovals(ByteBuffer in, List<Removal> removals) {
    while (in.hasRemaining()) {
      Instant time = time(in);
      removals.add(new Removal(text(in), time));
    }
  }

  private static void readNotices(ByteBuffer in, List<Notice> notices) {
    while (in.hasRemaining()) {
      int severity = Byte.toUnsignedInt(in.get());
      notices.add(
          new Notice(
              severity < SEVERITIES.length ? SEVERITIES[severity] : Notice.Severity.WARNING,
              text(in)));
    }
  }

  static Instant time(ByteBuffer in) {
    long nanos = in.getLong();
    require(nanos >>> 62 == 0, "time"); // from 1970 to 2116, so that differences fit a long
    return Instant.ofEpochSecond(0, nanos);
  }

  static String text(ByteBuffer in) {
    byte[] utf8 = new byte[Short.toUnsignedInt(in.getShort())];
    in.get(utf8);
    return new String(utf8, UTF_8);
  }

  private static ByteBuffer take(ByteBuffer in, int length) {
    require(length >= 0 && length <= in.remaining(), "length");
    in.position(in.position() + length);
    return in.slice(in.position() - length, length);
  }
}
