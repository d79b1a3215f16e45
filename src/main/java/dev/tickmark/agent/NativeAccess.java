package dev.tickmark.agent;

import java.lang.instrument.Instrumentation;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Lets the agent, and nothing else, load its shim on Java 24 and later.
 *
 * <p>The JVM grants native access to all unnamed modules at once: the first library loaded without
 * it prints a warning, and silences every later one. Either would change the application's output.
 * So the package that loads the shim is put in a named module, which alone is granted access. Where
 * the JVM was told to deny native access, it is left denied and the clock falls back.
 */
final class NativeAccess {
  private static final int FIRST_VERSION_TO_WARN = 24;
  private static final String NAME = "dev.tickmark.platform";

  private NativeAccess() {}

  /** Call this before any class of the platform package is loaded. */
  static void grant(Instrumentation instrumentation) {
    if (Runtime.version().feature() < FIRST_VERSION_TO_WARN) {
      return;
    }
    try {
      Module ours = NativeAccess.class.getModule();
      if ((Boolean) Module.class.getMethod("isNativeAccessEnabled").invoke(ours)) {
        return;
      }
      instrumentation.redefineModule(
          Object.class.getModule(),
          Set.of(),
          Map.of("jdk.internal.module", Set.of(ours)),
          Map.of("java.lang", Set.of(ours)),
          Set.of(),
          Map.of());
      Class<?> bootstrap = Class.forName("jdk.internal.module.ModuleBootstrap");
      if (!String.valueOf(bootstrap.getMethod("illegalNativeAccess").invoke(null)).equals("DENY")) {
        Method enable = Module.class.getDeclaredMethod("implAddEnableNativeAccess");
        enable.setAccessible(true);
        enable.invoke(new Platform().define());
      }
    } catch (ReflectiveOperationException | RuntimeException e) {
      return; // a JDK that has changed these internals prints its usual warning instead
    }
  }

  /** The module, its finder and its loader in one class, since each class loaded costs time. */
  private static final class Platform extends ModuleReference
      implements ModuleFinder, Function<String, ClassLoader> {
    Platform() {
      super(ModuleDescriptor.newAutomaticModule(NAME).packages(Set.of(NAME)).build(), null);
    }

    Module define() {
      ModuleLayer boot = ModuleLayer.boot();
      var graph = boot.configuration().resolve(this, ModuleFinder.of(), List.of(NAME));
      return boot.defineModules(graph, this).findModule(NAME).orElseThrow();
    }

    @Override
    public Optional<ModuleReference> find(String name) {
      return name.equals(NAME) ? Optional.of(this) : Optional.empty();
    }

    @Override
    public Set<ModuleReference> findAll() {
      return Set.of(this);
    }

    @Override
    public ClassLoader apply(String module) {
      return NativeAccess.class.getClassLoader();
    }

    @Override
    public ModuleReader open() {
      throw new UnsupportedOperationException("the agent's class loader reads this module");
    }
  }
}
