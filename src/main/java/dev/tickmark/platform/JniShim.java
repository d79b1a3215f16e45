package dev.tickmark.platform;

import org.jspecify.annotations.Nullable;

/** The shim's flags and counter reads through JNI, the binding that starts fastest. */
public final class JniShim {
  private static final int ABI_VERSION = 2;

  private static boolean loaded;

  private JniShim() {}

  /** Loads the shim into this class loader, if it is not there yet. */
  public static synchronized void load() throws ShimException {
    if (loaded) {
      return;
    }
    try (ShimFile file = ShimFile.open()) {
      link(file);
    } catch (IllegalCallerException e) {
      Module module = JniShim.class.getModule();
      throw new ShimException(
          "native access is denied; start the JVM with --enable-native-access="
              + (module.isNamed() ? module.getName() : "ALL-UNNAMED"),
          e);
    } catch (RuntimeException e) {
      throw new ShimException("the JVM refused to load the shim (" + e + ")", e);
    }
    loaded = true;
  }

  @SuppressWarnings("restricted")
  private static void link(ShimFile file) throws ShimException {
    try {
      System.load(file.path());
      checkVersion(abiVersion());
    } catch (UnsatisfiedLinkError e) {
      // Only its message tells this refusal from the others.
      if (!String.valueOf(e.getMessage()).endsWith("loaded in another classloader")) {
        throw file.refused(e);
      }
      try (ShimFile copy = file.copy()) {
        link(copy);
      }
    }
  }

  private static void checkVersion(int version) throws ShimException {
    if (version != ABI_VERSION) {
      throw new ShimException(
          "the shim has ABI version "
              + version
              + " and this jar needs "
              + ABI_VERSION
              + "; correct or remove tickmark.library",
          null);
    }
  }

  private static native int abiVersion();

  /** Returns the flags that {@code tickmark.h} defines. */
  public static native int capabilities();

  /** Reads the counter once all earlier instructions have completed. */
  public static native long cycles();

  /** Reads the counter without waiting for earlier instructions. */
  public static native long cyclesUnordered();

  /** Returns the machine's name, or null. */
  static native @Nullable String hostName();
}
