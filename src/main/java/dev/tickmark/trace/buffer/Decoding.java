package dev.tickmark.trace.buffer;

/** How every decoder of a recording refuses bytes that no encoder could have written. */
public final class Decoding {
  private Decoding() {}

  /**
   * Throws the {@code IllegalArgumentException} that a reader takes for damage, unless possible.
   */
  public static void require(boolean possible, String what) {
    if (!possible) {
      throw new IllegalArgumentException("an impossible " + what);
    }
  }
}
