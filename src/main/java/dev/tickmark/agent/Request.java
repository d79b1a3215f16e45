package dev.tickmark.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * What a command sends on connecting. The agent answers in the recording format, beginning at once
 * with an interval that says what matched. If that interval also ends the recording, it holds a dry
 * run's list or a refusal. Otherwise intervals follow until the command closes its side.
 *
 * <pre>
 * 0         4      5        9
 * | version | kind | length | options, as the agent's arguments, in UTF-8 |
 * </pre>
 */
public record Request(Kind kind, String options) {
  /** What is asked for. The position in this list is what is sent. */
  public enum Kind {
    /** Place the probes, and send intervals. */
    WATCH,
    /** List what would be timed. */
    DRY_RUN,
    /** Have the flight recorder write what it holds. */
    DUMP
  }

  private static final int VERSION = 1;
  private static final int HEAD_BYTES = 9;
  private static final int MAX_BYTES = 2 << 20;

  /** Returns the request for these options. Files are the command's business, so none is named. */
  public static Request of(Kind kind, OptionText options) {
    OptionText sent = new OptionText();
    for (Key key :
        List.of(
            Key.METHODS, Key.EXCLUDE, Key.INTERVAL, Key.BUDGET, Key.MEASURE, Key.SLOW, Key.TRACE)) {
      String value = options.get(key);
      if (key.isList()) {
        options.list(key).forEach(item -> sent.add(key, item));
      } else if (value != null) {
        sent.add(key, value);
      }
    }
    return new Request(kind, sent.toString());
  }

  /** Reads a request, or throws {@code IllegalArgumentException} with the reason to refuse it. */
  @SuppressWarnings("EnumOrdinal")
  public static Request read(InputStream in) throws IOException {
    DataInputStream data = new DataInputStream(in);
    if (data.readInt() != VERSION) {
      throw new IllegalArgumentException(
          "the agent in this JVM is of another version; use the tickmark.jar that it came from");
    }
    int kind = data.readUnsignedByte();
    if (kind >= Kind.values().length) {
      throw new IllegalArgumentException("the agent in this JVM is too old for this command");
    }
    int length = data.readInt();
    if (length < 0 || length > MAX_BYTES) {
      throw new IllegalArgumentException("the options are longer than 2 MB");
    }
    byte[] options = new byte[length];
    data.readFully(options);
    return new Request(Kind.values()[kind], new String(options, UTF_8));
  }

  /** Returns the bytes to send. */
  @SuppressWarnings("EnumOrdinal")
  public ByteBuffer encode() {
    byte[] text = options.getBytes(UTF_8);
    ByteBuffer bytes = ByteBuffer.allocate(HEAD_BYTES + text.length);
    return bytes.putInt(VERSION).put((byte) kind.ordinal()).putInt(text.length).put(text).flip();
  }
}
