package dev.tickmark.recording.format;

import dev.tickmark.region.Measure;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.SlowCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the section that holds the measures and slow calls of an interval's regions.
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
final class DetailsEncoder {
  private final FrameBuilder frame;
  private final Map<String, Integer> numbers = new HashMap<>();

  private DetailsEncoder(FrameBuilder frame) {
    this.frame = frame;
  }

  /** Writes the section's content, and returns how many regions' details did not fit. */
  static int write(FrameBuilder frame, List<RegionStats> regions, int fullBytes) {
    DetailsEncoder details = new DetailsEncoder(frame);
    int leftOut = 0;
    for (int place = 0; place < regions.size(); place++) {
      RegionStats region = regions.get(place);
      if (!region.measures().isEmpty() || !region.slowCalls().isEmpty()) {
        leftOut += frame.size() < fullBytes ? 0 : 1;
        if (leftOut == 0) {
          details.region(place, region);
        }
      }
    }
    return leftOut;
  }

  private void region(int place, RegionStats region) {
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
