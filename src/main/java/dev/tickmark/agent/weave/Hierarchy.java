package dev.tickmark.agent.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Finds all that a class extends and implements, without loading any of it.
 *
 * <p>The JVM shows a transformer a class before it loads the supertypes, so these are read as
 * resources, with no lock of ours held. That asks of the loader what the JVM is about to ask of it
 * on the same thread. Every class seen is remembered, which serves for those with no file.
 */
final class Hierarchy {
  /** Keyed by each loader's unnamed module, whose {@code hashCode} no application overrides. */
  private final Map<Module, Map<String, List<String>>> directByLoader =
      Collections.synchronizedMap(new WeakHashMap<>());

  Set<String> supertypes(Class<?> loaded) {
    Set<String> all = new HashSet<>();
    collect(loaded, all);
    return all;
  }

  Set<String> supertypes(@Nullable ClassLoader loader, ClassReader loading) {
    List<String> pending = direct(loading);
    known(loader).put(loading.getClassName().replace('/', '.'), new ArrayList<>(pending));
    Set<String> all = new HashSet<>();
    while (!pending.isEmpty()) {
      String name = pending.remove(pending.size() - 1);
      if (all.add(name)) {
        pending.addAll(direct(loader, name));
      }
    }
    return all;
  }

  void forget() {
    directByLoader.clear();
  }

  private void collect(Class<?> type, Set<String> all) {
    List<Class<?>> parents = new ArrayList<>();
    Collections.addAll(parents, type.getInterfaces());
    if (type.getSuperclass() != null) {
      parents.add(type.getSuperclass());
    }
    List<String> names = new ArrayList<>();
    for (Class<?> parent : parents) {
      names.add(parent.getName());
      if (all.add(parent.getName())) {
        collect(parent, all);
      }
    }
    known(type.getClassLoader()).put(type.getName(), names);
  }

  private List<String> direct(@Nullable ClassLoader loader, String name) {
    Map<String, List<String>> known = known(name.startsWith("java.") ? null : loader);
    List<String> names = known.get(name);
    if (names != null) {
      return names;
    }
    // The boot class that is loading may be one that reading needs, and the JVM would remember the
    // ClassCircularityError for good.
    ClassReader file = loader == null ? null : ClassFiles.read(loader, name);
    if (file != null) {
      names = direct(file);
      known.put(name, names);
      return names;
    }
    for (ClassLoader next = loader; names == null && next != null; next = next.getParent()) {
      names = known(next.getParent()).get(name);
    }
    return names == null ? List.of() : names;
  }

  private static List<String> direct(ClassReader file) {
    List<String> names = new ArrayList<>();
    for (String name : file.getInterfaces()) {
      names.add(name.replace('/', '.'));
    }
    if (file.getSuperName() != null) {
      names.add(file.getSuperName().replace('/', '.'));
    }
    return names;
  }

  private Map<String, List<String>> known(@Nullable ClassLoader loader) {
    Module key = loader == null ? Object.class.getModule() : loader.getUnnamedModule();
    Map<String, List<String>> fresh = new ConcurrentHashMap<>();
    Map<String, List<String>> known = directByLoader.putIfAbsent(key, fresh);
    return known == null ? fresh : known;
  }
}
