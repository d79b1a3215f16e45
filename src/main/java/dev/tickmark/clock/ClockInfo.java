package dev.tickmark.clock;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What stands behind {@link Cycles} at one moment.
 *
 * @param source {@code tsc}, {@code cntvct} or {@code nanotime}; fixed for the life of the JVM
 * @param binding how the source is read; it moves from JNI to FFM soon after start where it can
 * @param capabilities what the timers in use can do
 * @param fallbackReason why the source is {@code nanotime}, and what to do about it
 * @param frequencyHz the measured rate of {@link Cycles#now}
 * @param clampedDurations how many negative durations were converted as zero
 * @param incidents the latest jumps and changes of rate, oldest first
 */
public record ClockInfo(
    String source,
    Binding binding,
    Set<Capability> capabilities,
    Optional<String> fallbackReason,
    long frequencyHz,
    long clampedDurations,
    List<String> incidents) {}
