package dev.tickmark.recording.write;

import dev.tickmark.recording.format.Encoder;
import dev.tickmark.recording.format.Frame;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Sends a recording down a blocking channel, such as a socket. The first failure is final. */
public final class ChannelSink implements Sink {
  private final WritableByteChannel channel;
  private final Header header;
  private long sequence;

  /** Takes over the channel. The header goes out with the first interval. */
  public ChannelSink(WritableByteChannel channel, Header header) {
    this.channel = channel;
    this.header = header;
  }

  @Override
  public void write(Interval interval, boolean last) throws IOException {
    if (sequence == 0) {
      send(Encoder.header(header, 0));
    }
    send(Encoder.interval(last ? Frame.END : Frame.INTERVAL, header.runId(), sequence, interval));
    sequence++;
  }

  @Override
  public boolean canResume() {
    return false;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  @Override
  public String toString() {
    return "a connection";
  }

  private void send(byte[] frame) throws IOException {
    for (ByteBuffer rest = ByteBuffer.wrap(frame); rest.hasRemaining(); ) {
      channel.write(rest);
    }
  }
}
