package dev.tickmark.clock;

import dev.tickmark.platform.Clocksource;
import dev.tickmark.platform.JniShim;
import dev.tickmark.platform.Log;
import dev.tickmark.platform.Settings;
import dev.tickmark.platform.ShimException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What this JVM's clock reads, chosen once from the settings and the machine.
 *
 * @param binding the binding to start on
 * @param mayUpgrade whether to try FFM later
 * @param fallbackReason why the binding is {@link Binding#NONE}
 */
record Source(Binding binding, boolean mayUpgrade, @Nullable String fallbackReason) {
  private static final String FORCED = "tickmark.clock=nanotime asks for it";

  static Source choose() {
    if (Settings.choice("clock", "auto", "nanotime").equals("nanotime")) {
      return fallback(FORCED);
    }
    try {
      JniShim.load();
    } catch (ShimException e) {
      return fallback(String.valueOf(e.getMessage()));
    }
    String objection =
        Trust.objection(
            JniShim.capabilities(),
            Clocksource.read(),
            Binding.JNI.reader(),
            Binding.NONE.reader());
    return objection != null ? fallback(objection) : bind();
  }

  String name() {
    if (binding == Binding.NONE) {
      return "nanotime";
    }
    return counterName();
  }

  static String counterName() {
    return System.getProperty("os.arch").equals("aarch64") ? "cntvct" : "tsc";
  }

  void logFallback() {
    if (fallbackReason != null) {
      String message = "Using System.nanoTime and not the cycle counter: " + fallbackReason;
      if (fallbackReason.equals(FORCED)) {
        Log.info(message);
      } else {
        Log.warnOnce("fallback", message);
      }
    }
  }

  private static Source bind() {
    String name = Settings.choice("binding", "auto", "jni", "ffm", "jna");
    if (name.equals("auto")) {
      return new Source(Binding.JNI, Runtime.version().feature() >= 22, null);
    }
    Binding forced = Binding.valueOf(name.toUpperCase(Locale.ROOT));
    try {
      forced.load();
      return new Source(forced, false, null);
    } catch (ShimException e) {
      Log.warnOnce("binding", "Using JNI despite tickmark.binding=" + name + ": " + e.getMessage());
      return new Source(Binding.JNI, false, null);
    }
  }

  private static Source fallback(String reason) {
    return new Source(Binding.NONE, false, reason);
  }
}
