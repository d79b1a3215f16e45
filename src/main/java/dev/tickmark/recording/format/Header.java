package dev.tickmark.recording.format;

import dev.tickmark.clock.ClockInfo;
import dev.tickmark.clock.Cycles;
import dev.tickmark.platform.Host;
import java.time.Instant;

/**
 * What was recorded, and where. One run of a recorder has one header, however many files it fills.
 *
 * @param runId tells this run from every other
 * @param start when the run began
 * @param jvm the JVM's name and version
 * @param cpu the CPU's model, and how many the JVM may use
 * @param clock the source behind {@link Cycles}
 * @param frequencyHz that source's rate; durations in a recording are already in nanoseconds
 * @param options the agent's options, as a user would type them
 */
public record Header(
    long runId,
    Instant start,
    String host,
    long pid,
    String jvm,
    String cpu,
    String clock,
    long frequencyHz,
    String options) {

  /** Describes a new run in this JVM. */
  public static Header ofThisJvm(String options) {
    Instant start = Instant.now();
    String host = Host.name();
    long pid = Host.pid();
    String jvm =
        System.getProperty("java.vm.name") + " " + System.getProperty("java.runtime.version");
    ClockInfo clock = Cycles.info();
    long runId =
        hash(start.getEpochSecond(), start.getNano(), host.hashCode(), pid, System.nanoTime());
    return new Header(
        runId, start, host, pid, jvm, Host.cpu(), clock.source(), clock.frequencyHz(), options);
  }

  /** An id must be unique but need not be secret, and {@code SecureRandom} is slow to start. */
  private static long hash(long... values) {
    long hash = 0;
    for (long value : values) {
      hash = (hash ^ value) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 32;
    }
    return hash;
  }
}
