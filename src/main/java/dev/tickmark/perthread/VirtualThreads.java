package dev.tickmark.perthread;

import org.jspecify.annotations.Nullable;

/** {@code Thread.isVirtual()} for code that is compiled for Java 17. */
public final class VirtualThreads {
  // A method handle would do, but linking one runs JDK code that the agent may be timing.
  private static final @Nullable Class<?> TYPE = findType();

  private VirtualThreads() {}

  /** Returns whether {@code thread} is virtual. */
  public static boolean isVirtual(Thread thread) {
    return TYPE != null && TYPE.isInstance(thread);
  }

  private static @Nullable Class<?> findType() {
    try {
      return Class.forName("java.lang.BaseVirtualThread", false, null);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }
}
