package dev.tickmark.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * What the Linux kernel keeps time with.
 *
 * @param current the clocksource in use; empty where the kernel does not say
 * @param available those that it would accept; it drops one that it has found unstable
 */
public record Clocksource(String current, List<String> available) {
  /** Reads this machine's. */
  public static Clocksource read() {
    return read(new File("/sys"));
  }

  /** Reads the one described under {@code sysRoot}. */
  public static Clocksource read(File sysRoot) {
    File folder = new File(sysRoot, "devices/system/clocksource/clocksource0");
    return new Clocksource(
        text(new File(folder, "current_clocksource")),
        List.of(text(new File(folder, "available_clocksource")).split(" ", -1)));
  }

  // Not Files.readString: loading NIO's channels would double the time to the first clock read.
  static String text(File file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readNBytes(4096), UTF_8).strip();
    } catch (IOException | SecurityException e) {
      return "";
    }
  }
}
