package dev.tickmark.agent.weave;

import dev.tickmark.agent.select.ClassOutline;
import dev.tickmark.agent.select.Selection;
import dev.tickmark.agent.select.Selector;
import dev.tickmark.agent.weave.WovenClasses.Rows;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;

/**
 * Keeps probes in the methods that any live selection wants: one probe to a method, however many
 * want it. Thread-safe. Make one for a JVM and keep it, because its bridge class is never unloaded.
 *
 * <p>A change affects calls that begin after it. Each retransformed class costs the JVM the code
 * that it had compiled from that class, so only classes whose probes differ are touched, and many
 * rows are best changed in one call.
 */
public final class Weaver {
  /** The most methods that one selection may match. */
  public static final int MAX_METHODS = 50_000;

  /** Each batch is one safepoint, which has a fixed cost and a cost for each class. */
  private static final int BATCH_CLASSES = 32;

  private final Instrumentation instrumentation;
  private final ProbeTransformer transformer;

  /**
   * Defines the bridge class and registers the transformer.
   *
   * @param instrumentation one that can retransform classes
   * @param probeClass a public class with the static methods of {@code MethodProbes}, visible to
   *     this class's loader. Its probes must be ready to run, with nothing left to load or link
   *     that needs a JDK method that could be selected.
   */
  public Weaver(Instrumentation instrumentation, Class<?> probeClass) {
    Bridge bridge = Bridge.install(instrumentation, probeClass);
    WarmUp.transformer(bridge);
    this.instrumentation = instrumentation;
    this.transformer = new ProbeTransformer(bridge);
    instrumentation.addTransformer(transformer, /* canRetransform= */ true);
  }

  /** Returns what times the selected methods, once it is started. */
  public Weave prepare(Selection selection) {
    return new Weave(this, new Ledger(selection, /* dryRun= */ false, MAX_METHODS));
  }

  /** What a selection would match among the classes loaded now. Adds no probe. */
  public Matches dryRun(Selection selection) {
    Ledger ledger = open(new Ledger(selection, /* dryRun= */ true, MAX_METHODS));
    close(ledger);
    return matches(ledger);
  }

  /**
   * Takes the probes out of these methods. They stay out until they are restored, or until no live
   * selection includes them. Names that no live selection includes are ignored.
   */
  public synchronized void remove(Collection<String> rowNames) {
    transformer.removed.addAll(rowNames);
    settle();
  }

  /** Puts back probes that were removed. */
  public synchronized void restore(Collection<String> rowNames) {
    transformer.removed.removeAll(new HashSet<>(rowNames));
    settle();
  }

  synchronized void close(Ledger ledger) {
    List<Ledger> live = new ArrayList<>(transformer.ledgers);
    if (live.remove(ledger)) {
      transformer.ledgers = live;
      settle();
      if (live.stream().noneMatch(other -> other.selection.needsSupertypes())) {
        transformer.hierarchy.forget();
      }
    }
  }

  Matches matches(Ledger ledger) {
    List<Selector> fruitless = ledger.fruitless();
    return ledger.matches(
        fruitless.isEmpty()
            ? List.of()
            : new KnownClasses(instrumentation.getAllLoadedClasses()).explain(fruitless));
  }

  synchronized Ledger open(Ledger ledger) {
    if (ledger.selection.needsSupertypes()) {
      WarmUp.resources();
    }
    List<Ledger> live = new ArrayList<>(transformer.ledgers);
    live.add(ledger);
    transformer.ledgers = live;
    // A class that had just passed the transformer is not yet listed, so look a second time.
    Set<Class<?>> seen = new HashSet<>();
    for (int pass = 0; pass < 2; pass++) {
      List<Class<?>> lacking = new ArrayList<>();
      for (Class<?> type : instrumentation.getAllLoadedClasses()) {
        if (seen.add(type) && lacksProbes(type, ledger)) {
          lacking.add(type);
        }
      }
      retransform(lacking);
    }
    return ledger;
  }

  /** Matches a loaded class from its class file, and says whether it must be retransformed. */
  private boolean lacksProbes(Class<?> type, Ledger ledger) {
    String name = type.getName();
    Set<String> supertypes =
        ledger.selection.needsSupertypes() ? transformer.hierarchy.supertypes(type) : Set.of();
    if (!ledger.selection.mayMatch(name, supertypes)
        || !instrumentation.isModifiableClass(type)
        || ClassFiles.isPrivateLibrary(type.getClassLoader(), name)) {
      return false;
    }
    ClassReader reader = ClassFiles.read(type.getClassLoader(), name);
    ClassOutline outline = ClassFiles.outline(reader);
    if (reader == null || outline == null) {
      // The JVM has the bytes, and shows them only in a retransformation.
      return Refusals.ofClass(name) == null;
    }
    Map<String, String> rows = ledger.admit(outline, supertypes);
    if (ledger.dryRun) {
      transformer.rehearse(ledger, reader, rows);
      return false;
    }
    Rows present = transformer.woven.get(type);
    for (String row : rows.values()) {
      if (!present.contains(row)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Retransforms the classes whose probes are not those now wanted; twice, as {@link #open} does.
   */
  private void settle() {
    transformer.removed.removeIf(row -> !isWanted(row));
    for (int pass = 0; pass < 2; pass++) {
      List<Class<?>> stale = new ArrayList<>();
      for (Class<?> type : instrumentation.getAllLoadedClasses()) {
        if (isStale(transformer.woven.get(type))) {
          stale.add(type);
        }
      }
      retransform(stale);
    }
  }

  private boolean isStale(Rows rows) {
    for (String row : rows.probed()) {
      if (transformer.removed.contains(row) || !isWanted(row)) {
        return true;
      }
    }
    return !transformer.removed.containsAll(rows.withheld());
  }

  private boolean isWanted(String row) {
    for (Ledger ledger : transformer.ledgers) {
      if (!ledger.dryRun && ledger.includes(row)) {
        return true;
      }
    }
    return false;
  }

  private void retransform(List<Class<?>> classes) {
    for (int from = 0; from < classes.size(); from += BATCH_CLASSES) {
      retransformBatch(classes.subList(from, Math.min(from + BATCH_CLASSES, classes.size())));
    }
  }

  /** The JVM changes all of a batch or none of it, so after a failure each class is tried alone. */
  private void retransformBatch(List<Class<?>> batch) {
    List<Rows> before = new ArrayList<>();
    for (Class<?> type : batch) {
      before.add(transformer.woven.get(type));
    }
    try {
      instrumentation.retransformClasses(batch.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      for (int i = 0; i < batch.size(); i++) {
        Class<?> type = batch.get(i);
        transformer.woven.put(type.getModule(), type.getName(), before.get(i));
        if (batch.size() > 1) {
          retransformBatch(List.of(type));
        } else {
          for (Ledger ledger : transformer.ledgers) {
            ledger.refuseClass(type.getName(), before.get(i), "the JVM refused to change it: " + e);
          }
        }
      }
    }
  }
}
