package dev.tickmark.agent.weave;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Which probes each class holds now. A class is known by its module and name, since it has no
 * {@code Class} while it loads; the module is held weakly, and with it the loader.
 */
final class WovenClasses {
  /**
   * The selected rows of one class.
   *
   * @param probed those with probes
   * @param withheld those without, because they were removed
   */
  record Rows(Set<String> probed, Set<String> withheld) {
    static final Rows NONE = new Rows(Set.of(), Set.of());

    boolean contains(String row) {
      return probed.contains(row) || withheld.contains(row);
    }
  }

  private final Map<Module, Map<String, Rows>> byModule = new WeakHashMap<>();

  synchronized Rows get(Class<?> type) {
    Map<String, Rows> classes = byModule.get(type.getModule());
    return classes == null ? Rows.NONE : classes.getOrDefault(type.getName(), Rows.NONE);
  }

  synchronized void put(Module module, String className, Rows rows) {
    Map<String, Rows> classes = byModule.get(module);
    if (classes == null) {
      classes = new HashMap<>();
      byModule.put(module, classes);
    }
    if (rows.probed().isEmpty() && rows.withheld().isEmpty()) {
      classes.remove(className);
    } else {
      classes.put(className, rows);
    }
  }
}
