package dev.tickmark.recording.write;

import dev.tickmark.recording.format.Encoder;
import dev.tickmark.recording.format.Frame;
import dev.tickmark.trace.Tracing;
import java.io.Closeable;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * How the agent sees the regions of an application's own copy of the library. The two copies share
 * no class and may differ in version, so only JDK types and the recording format pass between them.
 *
 * <p>Agents find this class by name and call {@link #open} by reflection: neither may change, and
 * nor may the interfaces.
 */
public final class Feed implements Supplier<byte[]>, BooleanSupplier, Runnable, Closeable {
  private final Intervals intervals;
  private long sequence;

  private Feed(Tracing tracing) {
    intervals = Intervals.withEarlierCalls(tracing);
  }

  /**
   * Returns a new feed of this copy's regions. Its first frame holds all calls so far.
   *
   * @param tracing the name of a {@link Tracing}
   */
  public static Object open(String tracing) {
    return new Feed(Tracing.valueOf(tracing));
  }

  /** Returns one frame, of the calls since the last. */
  @Override
  public synchronized byte[] get() {
    return Encoder.interval(Frame.INTERVAL, 0, sequence++, intervals.get());
  }

  /** Does what {@link IntervalSource#drainTrace} does. */
  @Override
  public boolean getAsBoolean() {
    return intervals.drainTrace();
  }

  /** Does what {@link Tracing#writeRecent} does. */
  @Override
  public void run() {
    Tracing.writeRecent();
  }

  @Override
  public void close() {
    intervals.close();
  }
}
