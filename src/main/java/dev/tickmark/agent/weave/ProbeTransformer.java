package dev.tickmark.agent.weave;

import dev.tickmark.agent.select.ClassOutline;
import dev.tickmark.agent.weave.WovenClasses.Rows;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Gives each class that is loaded or retransformed the probes that the live selections want.
 *
 * <p>The JVM always starts a retransformation from the bytes that this transformer first saw. So it
 * never has to find or remove a probe, and no method gets two. It runs under the locks of class
 * loaders, and so takes only locks under which nothing else is locked or loaded.
 */
final class ProbeTransformer implements ClassFileTransformer {
  final WovenClasses woven = new WovenClasses();
  final Hierarchy hierarchy = new Hierarchy();

  /** The rows that go without probes although they are selected. */
  final Set<String> removed = ConcurrentHashMap.newKeySet();

  /** The live selections. Replaced, never changed. */
  volatile List<Ledger> ledgers = new ArrayList<>();

  private final Bridge bridge;

  ProbeTransformer(Bridge bridge) {
    this.bridge = bridge;
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> loaded,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    List<Ledger> live = ledgers;
    if (live.isEmpty() && loaded == null) {
      return null;
    }
    boolean wasMuted = bridge.probes().mute(true);
    try {
      // A loader may define a class without naming it.
      String name =
          (internalName == null ? new ClassReader(bytes).getClassName() : internalName)
              .replace('/', '.');
      if (loaded != null) {
        woven.put(module, name, Rows.NONE);
      }
      return ClassFiles.isPrivateLibrary(loader, name)
          ? null
          : instrument(live, module, name, supertypes(live, loader, loaded, bytes), bytes);
    } finally {
      bridge.probes().mute(wasMuted);
    }
  }

  /** Notes the methods that could not have their probes, as a real rewrite would find them. */
  void rehearse(Ledger ledger, ClassReader reader, Map<String, String> rows) {
    Map<String, Integer> ids = new HashMap<>();
    for (String signature : rows.keySet()) {
      ids.put(signature, 0);
    }
    rewrite(List.of(ledger), reader, rows, ids);
  }

  /** Tells the selections that want a row why it is not timed. */
  static void refuse(List<Ledger> ledgers, @Nullable String row, String reason) {
    for (Ledger ledger : ledgers) {
      if (row != null && ledger.includes(row)) {
        ledger.refuse(row, reason);
      }
    }
  }

  private Set<String> supertypes(
      List<Ledger> live, @Nullable ClassLoader loader, @Nullable Class<?> loaded, byte[] bytes) {
    for (Ledger ledger : live) {
      if (ledger.selection.needsSupertypes()) {
        try {
          return loaded != null
              ? hierarchy.supertypes(loaded)
              : hierarchy.supertypes(loader, new ClassReader(bytes));
        } catch (RuntimeException unreadable) {
          // It can still match by name, and is then reported.
          break;
        }
      }
    }
    return Set.of();
  }

  private byte @Nullable [] instrument(
      List<Ledger> live, Module module, String name, Set<String> supertypes, byte[] bytes) {
    List<Ledger> interested = new ArrayList<>();
    for (Ledger ledger : live) {
      if (ledger.selection.mayMatch(name, supertypes)) {
        interested.add(ledger);
      }
    }
    if (interested.isEmpty()) {
      return null;
    }
    try {
      ClassReader reader = new ClassReader(bytes);
      ClassOutline outline = ClassOutline.of(reader);
      Map<String, String> rows = new HashMap<>();
      for (Ledger ledger : interested) {
        Map<String, String> admitted = ledger.admit(outline, supertypes);
        if (ledger.dryRun) {
          rehearse(ledger, reader, admitted);
        } else {
          rows.putAll(admitted);
        }
      }
      return rows.isEmpty() ? null : addProbes(interested, module, name, reader, rows);
    } catch (RuntimeException | VirtualMachineError e) {
      for (Ledger ledger : interested) {
        ledger.refuse(name, "its class file could not be read: " + e);
      }
      return null;
    }
  }

  private byte @Nullable [] addProbes(
      List<Ledger> interested,
      Module module,
      String name,
      ClassReader reader,
      Map<String, String> rows) {
    Rows outcome = new Rows(new HashSet<>(), new HashSet<>());
    Map<String, Integer> ids = new HashMap<>();
    for (Map.Entry<String, String> method : rows.entrySet()) {
      String row = method.getValue();
      int id = bridge.probes().register(row);
      if (id < 0) {
        refuse(
            interested,
            row,
            "there is no room for another row; select fewer methods, or raise -Dtickmark.memory");
      } else if (removed.contains(row)) {
        outcome.withheld().add(row);
      } else {
        ids.put(method.getKey(), id);
      }
    }
    byte[] rewritten = rewrite(interested, reader, rows, ids);
    for (String signature : ids.keySet()) {
      outcome.probed().add(rows.get(signature));
    }
    woven.put(module, name, outcome);
    return rewritten;
  }

  /** Returns null if nothing changed. Methods that fail are reported, and dropped from the ids. */
  private byte @Nullable [] rewrite(
      List<Ledger> interested,
      ClassReader reader,
      Map<String, String> rows,
      Map<String, Integer> ids) {
    if (ids.isEmpty()) {
      return null;
    }
    try {
      ClassRewriter rewriter = new ClassRewriter(reader, bridge.name(), ids);
      byte[] rewritten = rewriter.rewrite();
      for (Map.Entry<String, String> failure : rewriter.failures().entrySet()) {
        refuse(interested, rows.get(failure.getKey()), failure.getValue());
        ids.remove(failure.getKey());
      }
      return ids.isEmpty() ? null : rewritten;
    } catch (RuntimeException | AssertionError | VirtualMachineError e) {
      for (String signature : ids.keySet()) {
        refuse(interested, rows.get(signature), "its class could not be rewritten: " + e);
      }
      ids.clear();
      return null;
    }
  }
}
