package dev.tickmark.recording.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.util.function.Supplier;

/**
 * How the agent sees the regions of an application's own copy of the library. The two copies share
 * no class and may differ in version, so only JDK types and the recording format pass between them.
 *
 * <p>Agents find this class by name and call {@link #open} by reflection: neither may change.
 */
public final class Feed implements Supplier<byte[]> {
  private final Intervals intervals = Intervals.withEarlierCalls();
  private long sequence;

  private Feed() {}

  /** Returns a new feed of this copy's regions. Its first frame holds all calls so far. */
  public static Supplier<byte[]> open() {
    return new Feed();
  }

  /** Returns one frame, of the calls since the last. */
  @Override
  public synchronized byte[] get() {
    return Encoder.interval(Frame.INTERVAL, 0, sequence++, intervals.get());
  }

  /**
   * Returns the interval in what another copy's feed gave.
   *
   * @throws IOException if that copy writes a later version of the format
   */
  public static Interval decode(byte[] bytes) throws IOException {
    String name = "The application's copy of Tickmark";
    FrameReader frames = new FrameReader(new ByteArrayInputStream(bytes), name);
    try {
      for (Frame frame; (frame = frames.next()) != null; ) {
        if (frame.type() == Frame.INTERVAL) {
          return new Decoder().interval(frame, true);
        }
      }
    } catch (IllegalArgumentException | BufferUnderflowException e) {
      throw new IOException(name + " gave an interval that makes no sense", e);
    }
    throw new IOException(name + " gave no interval");
  }
}
