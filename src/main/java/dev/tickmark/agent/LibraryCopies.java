package dev.tickmark.agent;

import dev.tickmark.recording.format.Feed;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import java.io.IOException;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the application's own copies of the library, so that their regions reach the agent's
 * recordings. It watches classes load, and changes none. No copy is kept from being unloaded.
 */
final class LibraryCopies implements ClassFileTransformer {
  private static final String SIGN = "dev.tickmark.region.Region";
  private static final String INTERNAL_SIGN = "dev/tickmark/region/Region";
  private static final String FEED_PACKAGE = "dev.tickmark.recording.format";
  private static final ClassLoader OURS = LibraryCopies.class.getClassLoader();

  private final Instrumentation instrumentation;
  private final Queue<WeakReference<Module>> copies = new ConcurrentLinkedQueue<>();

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

  /** Starts to follow the calls that end from now on, in present copies and in later ones. */
  Follower follow() {
    Follower follower = new Follower();
    var unusedEarlierCalls = follower.read();
    return follower;
  }

  private void note(Module module) {
    if (module.getClassLoader() != OURS) {
      copies.add(new WeakReference<>(module));
    }
  }

  /** A module that was noted twice is read twice, which finds nothing the second time. */
  private List<Module> modules() {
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

  /** One session's feeds. Each is held by its own class, as a value, and so pins no loader. */
  final class Follower extends ClassValue<Supplier<?>> implements AutoCloseable {
    private Follower() {}

    /** Returns each copy's calls since the last time. */
    List<Interval> read() {
      List<Interval> intervals = new ArrayList<>();
      for (Module module : modules()) {
        intervals.add(read(module));
      }
      return intervals;
    }

    @Override
    public void close() {
      for (Module module : modules()) {
        Class<?> feed = feedClass(module);
        if (feed != null) {
          remove(feed);
        }
      }
    }

    @Override
    protected Supplier<?> computeValue(Class<?> feed) {
      Map<String, Set<Module>> export = Map.of(FEED_PACKAGE, Set.of(OURS.getUnnamedModule()));
      instrumentation.redefineModule(
          feed.getModule(), Set.of(), export, Map.of(), Set.of(), Map.of());
      try {
        return (Supplier<?>) feed.getMethod("open").invoke(null);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.toString(), e);
      }
    }

    private Interval read(Module module) {
      try {
        Class<?> feed = feedClass(module);
        if (feed == null) {
          throw new IOException("it lacks the package " + FEED_PACKAGE);
        }
        return Feed.decode((byte[]) get(feed).get());
      } catch (IOException | RuntimeException | LinkageError e) {
        String text = "The regions of the application's copy of Tickmark cannot be read: " + e;
        return Interval.of(new Notice(Notice.Severity.WARNING, text));
      }
    }

    private static @Nullable Class<?> feedClass(Module module) {
      return Class.forName(module, FEED_PACKAGE + ".Feed");
    }
  }
}
