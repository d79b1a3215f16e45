package dev.tickmark.recording.format;

import dev.tickmark.region.Measure;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.SlowCall;
import dev.tickmark.region.StatsCodec;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The section that holds the measures and slow calls of an interval's regions.
 *
 * <pre>
 * for each region that has any:
 *   u32  its place in the section of regions
 *   u8   n measures:   word name, i64 total, i64 calls, i64 wall ns
 *   u8   n slow calls: time start, i64 ns, word cause, word thread, u8 n enclosing words,
 *                      u8 n frames as words, u8 n measures as word and i64, i64 pauses, i64 their ns
 * </pre>
 *
 * <p>A word is a u32 number. The next number that has not yet been used is followed by its text.
 */
final class Details {
  private Details() {}

  /** Writes the section's content, and returns how many regions' details did not fit. */
  static int write(FrameBuilder frame, List<RegionStats> regions, int fullBytes) {
    Writer writer = new Writer(frame);
    int leftOut = 0;
    for (int place = 0; place < regions.size(); place++) {
      RegionStats region = regions.get(place);
      if (!region.measures().isEmpty() || !region.slowCalls().isEmpty()) {
        leftOut += frame.size() < fullBytes ? 0 : 1;
        if (leftOut == 0) {
          writer.region(place, region);
        }
      }
    }
    return leftOut;
  }

  /** Replaces each region that has details with one that holds them. */
  static void read(ByteBuffer in, List<RegionStats> regions) {
    Reader reader = new Reader(in);
    while (in.hasRemaining()) {
      int place = in.getInt();
      Decoder.require(place >= 0 && place < regions.size(), "region");
      regions.set(place, StatsCodec.with(regions.get(place), reader.measures(), reader.calls()));
    }
  }

  private static final class Writer {
    private final FrameBuilder frame;
    private final Map<String, Integer> numbers = new HashMap<>();

    Writer(FrameBuilder frame) {
      this.frame = frame;
    }

    void region(int place, RegionStats region) {
      frame.room(Integer.BYTES).putInt(place);
      for (Measure measure : counted(region.measures())) {
        word(measure.name());
        frame.putLong(measure.total());
        frame.putLong(measure.calls());
        frame.putLong(measure.wallNanos());
      }
      for (SlowCall call : counted(region.slowCalls())) {
        frame.putTime(call.start());
        frame.putLong(call.nanos());
        word(call.cause());
        word(call.thread());
        counted(call.enclosing()).forEach(this::word);
        counted(call.stack()).forEach(this::word);
        for (Map.Entry<String, Long> measure : counted(List.copyOf(call.measures().entrySet()))) {
          word(measure.getKey());
          frame.putLong(measure.getValue());
        }
        frame.putLong(call.gcPauses());
        frame.putLong(call.gcPauseNanos());
      }
    }

    private <T> List<T> counted(List<T> items) {
      int count = Math.min(items.size(), 0xFF);
      frame.room(1).put((byte) count);
      return items.subList(0, count);
    }

    private void word(String text) {
      int next = numbers.size();
      Integer known = numbers.putIfAbsent(text, next);
      frame.room(Integer.BYTES).putInt(known == null ? next : known);
      if (known == null) {
        frame.putText(text);
      }
    }
  }

  private static final class Reader {
    private final ByteBuffer in;
    private final List<String> words = new ArrayList<>();

    Reader(ByteBuffer in) {
      this.in = in;
    }

    List<Measure> measures() {
      List<Measure> measures = new ArrayList<>();
      for (int left = count(); left > 0; left--) {
        Measure measure = new Measure(word(), in.getLong(), in.getLong(), in.getLong());
        Decoder.require(measure.calls() > 0, "count");
        measures.add(measure);
      }
      return measures;
    }

    List<SlowCall> calls() {
      List<SlowCall> calls = new ArrayList<>();
      for (int left = count(); left > 0; left--) {
        Instant start = Decoder.time(in);
        long nanos = in.getLong();
        Decoder.require(nanos >= 0, "duration");
        calls.add(
            new SlowCall(
                start,
                nanos,
                word(),
                word(),
                words(),
                words(),
                values(),
                in.getLong(),
                in.getLong()));
      }
      return calls;
    }

    private Map<String, Long> values() {
      Map<String, Long> values = new LinkedHashMap<>();
      for (int left = count(); left > 0; left--) {
        values.put(word(), in.getLong());
      }
      return values;
    }

    private List<String> words() {
      List<String> list = new ArrayList<>();
      for (int left = count(); left > 0; left--) {
        list.add(word());
      }
      return list;
    }

    private String word() {
      int number = in.getInt();
      Decoder.require(number >= 0 && number <= words.size(), "word");
      if (number == words.size()) {
        words.add(Decoder.text(in));
      }
      return words.get(number);
    }

    private int count() {
      return Byte.toUnsignedInt(in.get());
    }
  }
}
