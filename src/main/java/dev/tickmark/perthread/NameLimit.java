package dev.tickmark.perthread;

import dev.tickmark.platform.Log;
import org.jspecify.annotations.Nullable;

/** The limits on one kind of name: its length, how many there are, and the memory they take. */
public final class NameLimit {
  /** How many names there may be, an overflow row among them. */
  public static final int MAX_NAMES = 1 << 16;

  private static final int MAX_LENGTH = 2048;

  private final int bytesEach;
  private final String badName;
  private final String full;

  /**
   * Creates the limits for things called {@code noun}.
   *
   * @param consequence a sentence that says what becomes of a refused name's figures
   */
  public NameLimit(String noun, int bytesEach, String consequence) {
    this.bytesEach = bytesEach;
    badName =
        "A "
            + noun
            + "'s name must have 1 to "
            + MAX_LENGTH
            + " characters, not all blank. "
            + consequence;
    full =
        "No room for more "
            + noun
            + "s: the limits are "
            + (MAX_NAMES - 1)
            + " names and "
            + MemoryCap.describe()
            + ". Keep ids and other changing values out of names. "
            + consequence;
  }

  /** Takes the memory for a name, if it is valid and fits beside the {@code taken} others. */
  public boolean tryAdmit(String name, int taken) {
    return isValid(name)
        && taken < MAX_NAMES - 1
        && MemoryCap.tryReserve(MemoryCap.Use.NAME, bytes(name));
  }

  /** Gives back the memory of a name that was admitted. */
  public void release(String name) {
    MemoryCap.charge(-bytes(name));
  }

  /**
   * Says, once for each cause, why a name was refused. Hold no lock: it runs the host's logging.
   */
  public void warnRefused(@Nullable String name) {
    String problem = isValid(name) ? full : badName;
    Log.warnOnce(problem, problem);
  }

  private long bytes(String name) {
    return bytesEach + 2L * name.length();
  }

  private static boolean isValid(@Nullable String name) {
    return name != null && name.length() <= MAX_LENGTH && !name.isBlank();
  }
}
