package dev.tickmark.region;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One of a region's worst calls; see {@link Region#keepSlowCalls}.
 *
 * @param start when it began
 * @param nanos how long it took
 * @param cause where most of that went, in a few words, such as {@code GC pause}
 * @param thread the name of the thread on which it ended
 * @param enclosing the regions that were open around it, the outermost first
 * @param stack up to 32 frames at its end, the innermost first; none in a storm of slow calls
 * @param measures what it used of each measure that could be taken
 * @param gcPauses how many pauses of the collector fell within it, or {@link
 *     RegionStats#UNAVAILABLE}
 * @param gcPauseNanos their length, which the JVM keeps in whole milliseconds, or likewise
 */
public record SlowCall(
    Instant start,
    long nanos,
    String cause,
    String thread,
    List<String> enclosing,
    List<String> stack,
    Map<String, Long> measures,
    long gcPauses,
    long gcPauseNanos) {

  /** Keeps copies of the lists and the map. */
  public SlowCall {
    enclosing = List.copyOf(enclosing);
    stack = List.copyOf(stack);
    measures = Collections.unmodifiableMap(new LinkedHashMap<>(measures));
  }
}
