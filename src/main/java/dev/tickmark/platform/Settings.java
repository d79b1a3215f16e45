package dev.tickmark.platform;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a setting from the system property {@code tickmark.KEY}, else {@code TICKMARK_KEY}. */
public final class Settings {
  private Settings() {}

  /** Returns the value without surrounding spaces, or null if it is absent or blank. */
  public static @Nullable String get(String key) {
    try {
      String value = System.getProperty("tickmark." + key);
      if (value == null || value.isBlank()) {
        value = System.getenv("TICKMARK_" + key.toUpperCase(Locale.ROOT));
      }
      return value == null || value.isBlank() ? null : value.strip();
    } catch (SecurityException e) {
      return null;
    }
  }

  /**
   * Returns which of {@code choices} the setting names, in any letter case. The first is the
   * default, and stands in, with a warning, for a value that is none of them.
   */
  public static String choice(String key, String... choices) {
    String value = get(key);
    if (value == null) {
      return choices[0];
    }
    for (String choice : choices) {
      if (choice.equalsIgnoreCase(value)) {
        return choice;
      }
    }
    ignore(key, value, "one of " + String.join(", ", choices));
    return choices[0];
  }

  /** Warns that a value is ignored, and says what was {@code expected}. */
  public static void ignore(String key, String value, String expected) {
    Log.warnOnce("setting " + key, "Ignoring tickmark." + key + "=" + value + ": use " + expected);
  }
}
