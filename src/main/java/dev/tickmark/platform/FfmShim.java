package dev.tickmark.platform;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.Optional;

/**
 * The shim's counter reads as critical FFM downcalls, which skip JNI's thread-state transitions.
 * This code is compiled for Java 17, so it reaches {@code java.lang.foreign} by reflection.
 */
public final class FfmShim {
  private static final int FIRST_JAVA_VERSION = 22;

  private FfmShim() {}

  /** Links the reads, which takes tens of milliseconds the first time. */
  public static void load() throws ShimException {
    if (Runtime.version().feature() < FIRST_JAVA_VERSION) {
      throw new ShimException("FFM needs Java " + FIRST_JAVA_VERSION + " or later", null);
    }
    JniShim.load();
    try {
      Module module = FfmShim.class.getModule();
      if (!(Boolean) Module.class.getMethod("isNativeAccessEnabled").invoke(module)) {
        throw new ShimException("FFM needs the JVM option --enable-native-access", null);
      }
      cycles();
      cyclesUnordered();
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new ShimException("FFM cannot link the shim (" + e + ")", e);
    }
  }

  /** Reads the counter once all earlier instructions have completed. */
  public static long cycles() {
    return call(Handles.CYCLES);
  }

  /** Reads the counter without waiting for earlier instructions. */
  public static long cyclesUnordered() {
    return call(Handles.CYCLES_UNORDERED);
  }

  private static long call(MethodHandle read) {
    try {
      return (long) read.invokeExact();
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("a downcall throws nothing checked", e);
    }
  }

  private static final class Handles {
    static final MethodHandle CYCLES = link("tickmark_cycles");
    static final MethodHandle CYCLES_UNORDERED = link("tickmark_cycles_unordered");

    private static MethodHandle link(String function) {
      try {
        Class<?> lookup = foreign("SymbolLookup");
        Object symbols = lookup.getMethod("loaderLookup").invoke(null);
        var address =
            (Optional<?>) lookup.getMethod("find", String.class).invoke(symbols, function);

        Class<?> layout = foreign("MemoryLayout");
        Class<?> descriptor = foreign("FunctionDescriptor");
        Object javaLong = foreign("ValueLayout").getField("JAVA_LONG").get(null);
        Object returnsLong =
            descriptor
                .getMethod("of", layout, layout.arrayType())
                .invoke(null, javaLong, Array.newInstance(layout, 0));

        Class<?> option = foreign("Linker$Option");
        Object critical = Array.newInstance(option, 1);
        Array.set(critical, 0, option.getMethod("critical", boolean.class).invoke(null, false));

        Class<?> linker = foreign("Linker");
        Object nativeLinker = linker.getMethod("nativeLinker").invoke(null);
        return (MethodHandle)
            linker
                .getMethod(
                    "downcallHandle", foreign("MemorySegment"), descriptor, option.arrayType())
                .invoke(nativeLinker, address.orElseThrow(), returnsLong, critical);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(function + ": " + e, e);
      }
    }

    private static Class<?> foreign(String name) throws ClassNotFoundException {
      return Class.forName("java.lang.foreign." + name);
    }
  }
}
