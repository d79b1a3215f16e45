package dev.tickmark.region;

import dev.tickmark.platform.Settings;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;

/**
 * The global off switch. The JIT compiles a call site's target in as a constant, so a region that
 * is off leaves no code behind, and flipping the switch recompiles the methods that depend on it.
 */
final class Switch {
  private static final MutableCallSite SITE =
      new MutableCallSite(constant(Settings.choice("enabled", "true", "false").equals("true")));
  private static final MethodHandle IS_ON = SITE.dynamicInvoker();

  private Switch() {}

  static boolean isOn() {
    try {
      return (boolean) IS_ON.invokeExact();
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("a constant throws nothing checked", e);
    }
  }

  static synchronized void set(boolean on) {
    if (on != isOn()) {
      SITE.setTarget(constant(on));
      MutableCallSite.syncAll(new MutableCallSite[] {SITE});
    }
  }

  private static MethodHandle constant(boolean on) {
    return MethodHandles.constant(boolean.class, on);
  }
}
