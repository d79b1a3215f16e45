package dev.tickmark.trace.buffer;

/**
 * Anything traced that does not go through a {@link CallRing}.
 *
 * @param kind one of the constants, which a recording stores
 * @param order its rank among what the place does at the same time
 * @param value what each kind says
 */
public record TraceEvent(
    int kind, Place place, String name, long start, long end, long order, long value) {
  /** A container now exists. */
  public static final int CREATE = 0;

  /** A call of a region. The value is its {@linkplain CallRing#tag tag}. */
  public static final int CALL = 1;

  /** A state that has ended. The value is how many were open around it. */
  public static final int STATE = 2;

  /** A variable was set. The value is the bits of a double. */
  public static final int VARIABLE = 3;

  /** A moment was marked. */
  public static final int INSTANT = 4;

  /** A link began. The value is its key. */
  public static final int SEND = 5;

  /** A link ended. The value is its key. */
  public static final int RECEIVE = 6;
}
