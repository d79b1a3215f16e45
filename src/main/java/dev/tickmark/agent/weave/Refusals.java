package dev.tickmark.agent.weave;

import dev.tickmark.agent.select.ClassOutline;
import dev.tickmark.agent.select.MethodOutline;
import org.jspecify.annotations.Nullable;

/** What must never hold a probe, and why. Each answer is a reason for the user, or null. */
final class Refusals {
  private static final String[] OWN = {
    "dev.tickmark.agent.",
    "dev.tickmark.cli.",
    "dev.tickmark.clock.",
    "dev.tickmark.counter.",
    "dev.tickmark.export.",
    "dev.tickmark.launcher.",
    "dev.tickmark.perthread.",
    "dev.tickmark.platform.",
    "dev.tickmark.recording.",
    "dev.tickmark.region.",
    "dev.tickmark.text.",
    "dev.tickmark.trace."
  };

  /** Packages, which end in a dot, and classes, which include their nested ones. */
  private static final String[] UNDER_THE_PROBES = {
    "java.lang.Class",
    "java.lang.Enum",
    "java.lang.Integer",
    "java.lang.Long",
    "java.lang.Math",
    "java.lang.Object",
    "java.lang.StrictMath",
    "java.lang.System",
    "java.lang.Thread",
    "java.lang.ThreadLocal",
    "java.lang.foreign.",
    "java.lang.invoke.",
    "java.lang.ref.",
    "java.util.Objects",
    "java.util.concurrent.atomic.",
    "jdk.internal.access.",
    "jdk.internal.foreign.",
    "jdk.internal.misc.",
    "jdk.internal.util.Preconditions",
    "sun.instrument.",
    "sun.invoke."
  };

  private static final String[] SWITCHING_THREADS = {
    "java.lang.BaseVirtualThread", "java.lang.VirtualThread", "jdk.internal.vm."
  };

  private static final String SWITCHES = "it runs while the JVM changes the current thread";

  private Refusals() {}

  static boolean isOwn(String name) {
    return isIn(OWN, name) || name.startsWith("java.lang.TickmarkBridge");
  }

  static @Nullable String ofClass(String name) {
    if (isOwn(name)) {
      return "it is part of Tickmark, which never times itself";
    }
    if (isIn(UNDER_THE_PROBES, name)) {
      return "the probes themselves run on it";
    }
    return isIn(SWITCHING_THREADS, name) ? SWITCHES : null;
  }

  static @Nullable String ofMethod(ClassOutline type, MethodOutline method) {
    if (method.isNative()) {
      return "it is native, and has no bytecode; time its caller";
    }
    for (String annotation : method.annotations()) {
      if (annotation.equals("jdk.internal.vm.annotation.IntrinsicCandidate")) {
        return "the JIT may replace it with its own code, so calls would go uncounted";
      }
      if (annotation.equals("jdk.internal.vm.annotation.ChangesCurrentThread")
          || annotation.equals("jdk.internal.vm.annotation.JvmtiMountTransition")) {
        return SWITCHES;
      }
    }
    // While a class loads, its superclass may not have, so only these few are known to be safe.
    if (method.signature().equals("getId()J")
        && !type.superclass().equals("java.lang.Object")
        && !type.superclass().equals("java.lang.Record")
        && !type.superclass().equals("java.lang.Enum")) {
      return "it may override Thread.getId, which the probes call";
    }
    return null;
  }

  private static boolean isIn(String[] scopes, String name) {
    for (String scope : scopes) {
      if (name.startsWith(scope)
          && (scope.endsWith(".")
              || name.length() == scope.length()
              || name.charAt(scope.length()) == '$')) {
        return true;
      }
    }
    return false;
  }
}
