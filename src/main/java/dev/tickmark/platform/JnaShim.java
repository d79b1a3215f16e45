package dev.tickmark.platform;

import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The whole of {@code tickmark.h} through JNA's direct mapping.
 *
 * <p>JNA is slow to start and initialises {@code java.util.logging}, so nothing loads it unasked.
 */
public final class JnaShim {
  private static boolean loaded;

  private JnaShim() {}

  /** Binds the functions below, if they are not bound yet. */
  public static synchronized void load() throws ShimException {
    if (loaded) {
      return;
    }
    JniShim.load(); // checks the ABI version, and explains a refusal better than JNA does
    try (ShimFile file = ShimFile.open()) {
      FunctionMapper toC =
          (library, method) ->
              "tickmark_" + method.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
      var shim =
          NativeLibrary.getInstance(file.path(), Map.of(Library.OPTION_FUNCTION_MAPPER, toC));
      Native.register(JnaShim.class, shim);
      if (Platform.isLinux()) {
        Native.register(Linux.class, shim);
      }
    } catch (LinkageError | RuntimeException e) {
      throw new ShimException(
          "JNA cannot start (" + e + "); check that its jar is present, or set -Djna.tmpdir=FOLDER",
          e);
    }
    loaded = true;
  }

  /** Returns the version of the C API. */
  public static native int abiVersion();

  /** Returns the flags that {@code tickmark.h} defines. */
  public static native int capabilities();

  /** Reads the counter once all earlier instructions have completed. */
  public static native long cycles();

  /** Reads the counter without waiting for earlier instructions. */
  public static native long cyclesUnordered();

  /** Returns the rate that the CPU or hypervisor claims for the counter, or 0. */
  public static native long declaredHz();

  /** Reads the monotonic microsecond timer. */
  public static native long micros();

  /** Returns the advertised step of {@link #micros}. */
  public static native long microsResolutionNanos();

  static native int hostName(byte[] name, int capacity);

  /** These mirror {@link ThreadShim} and {@link PerfShim}, which describe them. */
  static final class Linux {
    private Linux() {}

    static native long threadCpuNanos();

    static native long threadUsage(int counts);

    static native long descriptorLimit();

    static native int perfOpen(int type, long config, int userOnly, int leader);

    static native int perfEnable(int leader);

    static native int perfClose(int descriptor);

    static native int perfRead(int leader, long[] words, int capacity);

    static native @Nullable Pointer perfMap(int descriptor);

    static native int perfUnmap(Pointer page);

    static native int perfBlank(Pointer page);

    static native long perfRdpmc(int counter);
  }
}
