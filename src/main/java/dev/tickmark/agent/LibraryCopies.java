package dev.tickmark.agent;

import dev.tickmark.platform.BackgroundThread;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the application's own copies of the library, so that their figures reach the agent's
 * recordings. It watches classes load, and changes none. No copy is kept from being unloaded.
 */
final class LibraryCopies implements ClassFileTransformer {
  /** Every region and counter takes its memory from this class. */
  private static final String SIGN = "dev.tickmark.perthread.MemoryCap";

  private static final String INTERNAL_SIGN = "dev/tickmark/perthread/MemoryCap";
  private static final ClassLoader OURS = LibraryCopies.class.getClassLoader();

  private final Instrumentation instrumentation;
  private final Queue<WeakReference<Module>> copies = new ConcurrentLinkedQueue<>();
  private final List<Consumer<Module>> listeners = new CopyOnWriteArrayList<>();

  LibraryCopies(Instrumentation instrumentation, boolean attached) {
    this.instrumentation = instrumentation;
    instrumentation.addTransformer(this);
    if (attached) {
      for (Class<?> type : instrumentation.getAllLoadedClasses()) {
        if (type.getName().equals(SIGN)) {
          note(type.getModule());
        }
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (INTERNAL_SIGN.equals(name)) {
      note(module);
    }
    return null;
  }

  /** Tells the listener of each present copy now, and of each later one on another thread. */
  void listen(Consumer<Module> listener) {
    listeners.add(listener);
    new Announcement().run(); // which also loads that class before the transformer needs it
  }

  /** Tells the listeners of a copy, on this thread. */
  void takeUp(Module copy) {
    var unusedWasNew = add(copy);
    new Announcement().run();
  }

  void stopListening(Consumer<Module> listener) {
    listeners.remove(listener);
  }

  /** Returns a copy's version of one of our classes, with its public methods open to us. */
  Class<?> open(Module copy, Class<?> ours) throws ClassNotFoundException {
    Class<?> theirs = Class.forName(copy, ours.getName());
    if (theirs == null) {
      throw new ClassNotFoundException(ours.getName());
    }
    if (!copy.isExported(ours.getPackageName(), OURS.getUnnamedModule())) {
      var export = Map.of(ours.getPackageName(), Set.of(OURS.getUnnamedModule()));
      instrumentation.redefineModule(copy, Set.of(), export, Map.of(), Set.of(), Map.of());
    }
    return theirs;
  }

  private void note(Module module) {
    if (add(module) && !listeners.isEmpty()) {
      new BackgroundThread("library", new Announcement()).start();
    }
  }

  private synchronized boolean add(Module module) {
    return module.getClassLoader() != OURS
        && !modules().contains(module)
        && copies.add(new WeakReference<>(module));
  }

  private final class Announcement implements Runnable {
    @Override
    public void run() {
      for (Consumer<Module> listener : listeners) {
        modules().forEach(listener);
      }
    }
  }

  List<Module> modules() {
    List<Module> modules = new ArrayList<>();
    for (var references = copies.iterator(); references.hasNext(); ) {
      Module module = references.next().get();
      if (module == null) {
        references.remove();
      } else {
        modules.add(module);
      }
    }
    return modules;
  }
}
