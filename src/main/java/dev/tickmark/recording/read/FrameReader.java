package dev.tickmark.recording.read;

import dev.tickmark.recording.format.Frame;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the whole frames in a stream, and keeps count of what lay between them.
 *
 * <p>A head has its own checksum, so a damaged length is never believed. After any damage the
 * search goes on from the next byte, since the damage may have removed bytes as well as changed
 * them. It never waits for more than the frame in hand, so it suits a socket.
 */
final class FrameReader {
  /** Damage makes a few bytes be checked twice. Only a forged file needs more than this. */
  private static final int MAX_RECHECKS = 64;

  private final InputStream in;
  private final String name;

  /** The bytes read and not yet used, from its position to its limit. */
  private ByteBuffer window = ByteBuffer.allocate(1 << 16).limit(0);

  private long offset;
  private long checkedInVainBytes;
  private long skippedBytes;
  private long firstSkipOffset;
  private long endOfLastFrame;
  private long cutBytes;
  private boolean exhausted;

  FrameReader(InputStream in, String name) {
    this.in = in;
    this.name = name;
  }

  /** Returns the next whole frame, or null at the end. */
  @Nullable Frame next() throws IOException {
    if (offset == 0) {
      checkKind();
    }
    for (; fill(Frame.HEAD_BYTES); advance(1)) {
      if (hasSoundHead()) {
        Frame frame = tryFrame();
        if (frame != null) {
          return frame;
        }
      }
    }
    advance(window.remaining());
    cutBytes = offset - endOfLastFrame;
    return null;
  }

  /** Returns how many bytes lie before the end of the last whole frame. */
  long wholeBytes() {
    return endOfLastFrame;
  }

  boolean hasSkipped() {
    return skippedBytes > 0;
  }

  /** Counts the frame just read as damaged after all. */
  void reject(Frame frame) {
    int size = Frame.HEAD_BYTES + frame.payload().capacity() + Frame.CRC_BYTES;
    skip(offset - size, size);
  }

  /** Returns what was wrong with the stream so far, or null if nothing was. */
  @Nullable String damage() {
    String skipped =
        " is damaged: skipped " + skippedBytes + " bytes, the first at offset " + firstSkipOffset;
    String cut = " is cut short or damaged: its last " + cutBytes + " bytes are no whole frame";
    if (skippedBytes > 0) {
      return name + skipped + (cutBytes > 0 ? "; it" + cut : "");
    }
    return cutBytes > 0 ? name + cut : null;
  }

  private void checkKind() throws IOException {
    if (!fill(1)) {
      throw new IOException(name + " is empty: nothing was recorded");
    }
    if (!fill(Integer.BYTES) || window.getInt(0) != Frame.MAGIC) {
      throw new IOException(name + " is not a Tickmark recording");
    }
    if (fill(Frame.HEAD_BYTES)) {
      checkedLength();
    }
  }

  private boolean hasSoundHead() {
    int at = window.position();
    return window.getInt(at) == Frame.MAGIC
        && window.getInt(at + Frame.HEAD_CRC_AT) == Frame.crc(window, at, Frame.HEAD_CRC_AT);
  }

  private int checkedLength() throws IOException {
    int version = Byte.toUnsignedInt(window.get(window.position() + Frame.VERSION_AT));
    if (version != Frame.VERSION) {
      throw new IOException(
          name
              + " is in version "
              + version
              + " of the recording format, and this Tickmark reads version "
              + Frame.VERSION
              + ": use the Tickmark that wrote it, or a later one");
    }
    long length = Integer.toUnsignedLong(window.getInt(window.position() + Frame.LENGTH_AT));
    if (length > Frame.MAX_PAYLOAD_BYTES) {
      throw new IOException(
          name
              + " is not a valid recording: the frame at offset "
              + offset
              + " claims a length of "
              + length
              + " bytes, and the limit is "
              + Frame.MAX_PAYLOAD_BYTES);
    }
    return (int) length;
  }

  private @Nullable Frame tryFrame() throws IOException {
    int length = checkedLength();
    int size = Frame.HEAD_BYTES + length + Frame.CRC_BYTES;
    if (!fill(size)) {
      return null;
    }
    int at = window.position();
    int payloadAt = at + Frame.HEAD_BYTES;
    if (window.getInt(payloadAt + length) != Frame.crc(window, payloadAt, length)) {
      checkedInVainBytes += length;
      if (checkedInVainBytes > MAX_RECHECKS * (offset + size)) {
        throw new IOException(name + " is not a valid recording: its frames overlap");
      }
      return null;
    }
    skip(endOfLastFrame, offset - endOfLastFrame);
    advance(size);
    endOfLastFrame = offset;
    return new Frame(
        Byte.toUnsignedInt(window.get(at + Frame.TYPE_AT)),
        window.getLong(at + Frame.RUN_ID_AT),
        window.slice(payloadAt, length));
  }

  private void skip(long from, long bytes) {
    firstSkipOffset = skippedBytes == 0 ? from : firstSkipOffset;
    skippedBytes += bytes;
  }

  private void advance(int bytes) {
    window.position(window.position() + bytes);
    offset += bytes;
  }

  /** Returns whether the window now holds so many bytes. */
  private boolean fill(int bytes) throws IOException {
    while (window.remaining() < bytes && !exhausted) {
      if (window.position() + bytes > window.capacity()) {
        makeRoom(bytes);
      }
      int read = in.read(window.array(), window.limit(), window.capacity() - window.limit());
      exhausted = read < 0;
      window.limit(window.limit() + Math.max(0, read));
    }
    return window.remaining() >= bytes;
  }

  private void makeRoom(int bytes) {
    window.compact().flip();
    int wanted = bytes + bytes / 4;
    if (wanted > window.capacity()) {
      window = ByteBuffer.wrap(Arrays.copyOf(window.array(), wanted), 0, window.limit());
    }
  }
}
