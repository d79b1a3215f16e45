package dev.tickmark.platform;

import java.util.Locale;

/** The operating system and the CPU, named as the shims in the jar are. */
final class Platform {
  private static final String OS = os(System.getProperty("os.name"));

  private Platform() {}

  static boolean isLinux() {
    return OS.equals("linux");
  }

  /** Returns a name such as {@code linux-x86_64}. */
  static String name() {
    return OS + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
  }

  private static String os(String name) {
    if (name.startsWith("Mac")) {
      return "macos";
    }
    return name.startsWith("Windows") ? "windows" : name.toLowerCase(Locale.ROOT);
  }
}
