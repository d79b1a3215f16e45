package dev.tickmark.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** Which machine and process this is, found cheaply enough for start-up. */
public final class Host {
  private Host() {}

  /** Returns the machine's name, or {@code unknown}. Unlike {@code InetAddress}, it asks no DNS. */
  public static String name() {
    try (InputStream in = new FileInputStream("/proc/sys/kernel/hostname")) {
      return new String(in.readNBytes(256), UTF_8).strip();
    } catch (IOException e) {
      return nameFromShim();
    }
  }

  private static String nameFromShim() {
    try {
      JniShim.load();
      return Objects.requireNonNullElse(JniShim.hostName(), "unknown");
    } catch (ShimException e) {
      return "unknown";
    }
  }

  /** Returns the CPU's model, or else its architecture, and how many the JVM may use. */
  public static String cpu() {
    String info = Clocksource.text(new File("/proc/cpuinfo"));
    int at = info.indexOf("model name");
    int end = info.indexOf('\n', at);
    String model =
        at < 0 || end < 0
            ? System.getProperty("os.arch")
            : info.substring(info.indexOf(':', at) + 1, end).strip();
    return model + " x " + Runtime.getRuntime().availableProcessors();
  }

  /** Returns the process id. {@code ProcessHandle} comes second because it links a lambda. */
  public static long pid() {
    try {
      return Long.parseLong(new File("/proc/self").getCanonicalFile().getName());
    } catch (IOException | NumberFormatException e) {
      return ProcessHandle.current().pid();
    }
  }
}
