package dev.tickmark.recording.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;

/** Builds one {@link Frame}. */
final class FrameBuilder {
  /** Longer text is cut, so that its UTF-8 always fits a 16-bit length. */
  private static final int MAX_TEXT_CHARS = 16_384;

  private static final int SLACK_BYTES = 1024;

  private ByteBuffer bytes = ByteBuffer.allocate(SLACK_BYTES);

  FrameBuilder(int type, long runId) {
    bytes.putInt(Frame.MAGIC).put((byte) Frame.VERSION).put((byte) type).putLong(runId);
    bytes.position(Frame.HEAD_BYTES);
  }

  static byte[] utf8(String text) {
    boolean fits = text.length() <= MAX_TEXT_CHARS;
    return (fits ? text : text.substring(0, MAX_TEXT_CHARS) + "...").getBytes(UTF_8);
  }

  /** Returns the buffer, with room for so many more bytes. */
  ByteBuffer room(int more) {
    if (bytes.remaining() < more) {
      bytes = ByteBuffer.allocate(2 * bytes.position() + more + SLACK_BYTES).put(bytes.flip());
    }
    return bytes;
  }

  int size() {
    return bytes.position();
  }

  void putLong(long value) {
    room(Long.BYTES).putLong(value);
  }

  void putTime(Instant time) {
    putLong(time.getEpochSecond() * 1_000_000_000 + time.getNano());
  }

  void putText(String text) {
    putText(utf8(text), 0);
  }

  void putText(byte[] utf8, int from) {
    int length = utf8.length - from;
    room(Short.BYTES + length).putShort((short) length).put(utf8, from, length);
  }

  /** Opens a section, and returns what {@link #endSection} needs. */
  int beginSection(int tag) {
    return room(1 + Integer.BYTES).put((byte) tag).putInt(0).position();
  }

  void endSection(int start) {
    bytes.putInt(start - Integer.BYTES, size() - start);
  }

  byte[] finish() {
    int length = size() - Frame.HEAD_BYTES;
    bytes.putInt(Frame.LENGTH_AT, length);
    bytes.putInt(Frame.HEAD_CRC_AT, Frame.crc(bytes, 0, Frame.HEAD_CRC_AT));
    room(Frame.CRC_BYTES).putInt(Frame.crc(bytes, Frame.HEAD_BYTES, length));
    return Arrays.copyOf(bytes.array(), size());
  }
}
