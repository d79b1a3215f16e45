package dev.tickmark.trace.buffer;

import org.jspecify.annotations.Nullable;

/**
 * Where an event happened: a thread, or a container that code has made.
 *
 * @param parent null for a thread, and for a child of the root
 * @param threadId the thread's id, or {@link #NO_THREAD}
 * @param ownClock whether its times are nanoseconds of another clock, and not readings of ours
 */
public record Place(
    @Nullable Place parent, String type, String name, long threadId, boolean ownClock) {
  /** The thread id of a container that is no thread. */
  public static final long NO_THREAD = 0;

  /** How deep containers may nest. */
  public static final int MAX_DEPTH = 32;

  /** Returns the place of a thread. */
  @SuppressWarnings("deprecation") // threadId() needs Java 19
  public static Place of(Thread thread) {
    return new Place(null, "", thread.getName(), thread.getId(), false);
  }

  /** Returns how far below the root it is. */
  public int depth() {
    return parent == null ? 1 : 1 + parent.depth();
  }
}
