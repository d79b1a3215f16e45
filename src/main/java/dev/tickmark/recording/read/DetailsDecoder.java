package dev.tickmark.recording.read;

import static dev.tickmark.trace.buffer.Decoding.require;

import dev.tickmark.region.Measure;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.SlowCall;
import dev.tickmark.region.StatsCodec;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the section that holds the measures and slow calls of an interval's regions. */
final class DetailsDecoder {
  private final ByteBuffer in;
  private final List<String> words = new ArrayList<>();

  private DetailsDecoder(ByteBuffer in) {
    this.in = in;
  }

  /** Replaces each region that has details with one that holds them. */
  static void read(ByteBuffer in, List<RegionStats> regions) {
    DetailsDecoder details = new DetailsDecoder(in);
    while (in.hasRemaining()) {
      int place = in.getInt();
      require(place >= 0 && place < regions.size(), "region");
      regions.set(place, StatsCodec.with(regions.get(place), details.measures(), details.calls()));
    }
  }

  private List<Measure> measures() {
    List<Measure> measures = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      Measure measure = new Measure(word(), in.getLong(), in.getLong(), in.getLong());
      require(measure.calls() > 0, "count");
      measures.add(measure);
    }
    return measures;
  }

  private List<SlowCall> calls() {
    List<SlowCall> calls = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      Instant start = Decoder.time(in);
      long nanos = in.getLong();
      require(nanos >= 0, "duration");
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
    require(number >= 0 && number <= words.size(), "word");
    if (number == words.size()) {
      words.add(Decoder.text(in));
    }
    return words.get(number);
  }

  private int count() {
    return Byte.toUnsignedInt(in.get());
  }
}
