package dev.tickmark.recording.format;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * The unit of a recording. Each frame can be found, checked and understood without any other.
 *
 * <pre>
 * 0       4         5      6        14       18         22        22 + length
 * | magic | version | type | run id | length | head CRC | payload | payload CRC |
 * </pre>
 *
 * @param payload valid until the next frame is read
 */
public record Frame(int type, long runId, ByteBuffer payload) {
  public static final int MAGIC = 0x89544D4B;
  public static final int VERSION = 1;

  public static final int VERSION_AT = 4;
  public static final int TYPE_AT = 5;
  public static final int RUN_ID_AT = 6;
  public static final int LENGTH_AT = 14;
  public static final int HEAD_CRC_AT = 18;
  public static final int HEAD_BYTES = 22;
  public static final int CRC_BYTES = 4;
  public static final int MAX_PAYLOAD_BYTES = 32 << 20;

  /** Type: opens each file or stream. */
  public static final int HEADER = 1;

  /** Type: an interval. */
  public static final int INTERVAL = 2;

  /** Type: an interval with which the run ended in good order. */
  public static final int END = 3;

  /** Type: the removals and notices of a run's earlier files. */
  public static final int STANDING = 4;

  public static int crc(ByteBuffer bytes, int from, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes.array(), bytes.arrayOffset() + from, length);
    return (int) crc.getValue();
  }
}
