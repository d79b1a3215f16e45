package dev.tickmark.agent.weave;

import dev.tickmark.agent.select.ClassOutline;
import dev.tickmark.agent.select.MethodOutline;
import dev.tickmark.agent.select.Selection;
import dev.tickmark.agent.select.Selector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Applies one selection to classes, and keeps the names of what it matched and refused. Threads
 * that load classes take its lock, so nothing is called under it but the collections here.
 */
final class Ledger {
  final Selection selection;

  /** Whether the selection only looks, and wants no probes. */
  final boolean dryRun;

  private final int maxMethods;
  private final Set<String> rows = new HashSet<>();
  private final Map<String, String> refused = new HashMap<>();
  private final Set<Selector> fruitful = new HashSet<>();
  private boolean capped;
  private long revision;

  Ledger(Selection selection, boolean dryRun, int maxMethods) {
    this.selection = selection;
    this.dryRun = dryRun;
    this.maxMethods = maxMethods;
  }

  /** Notes what matches in a class. Returns the row name of each method to time, by signature. */
  Map<String, String> admit(ClassOutline type, Set<String> supertypes) {
    Map<String, String> admitted = new HashMap<>();
    String classRefusal = Refusals.ofClass(type.name());
    for (Selector selector : selection.selectors()) {
      for (MethodOutline method : selection.select(selector, type, supertypes)) {
        credit(selector);
        if (classRefusal != null) {
          refuse(type.name(), classRefusal);
          break;
        }
        String row = type.rowName(method);
        String refusal = Refusals.ofMethod(type, method);
        if (refusal != null) {
          refuse(row, refusal);
        } else if (add(row)) {
          admitted.put(method.signature(), row);
        }
      }
    }
    return admitted;
  }

  /** Notes why a row or a class is not timed. */
  synchronized void refuse(String name, String reason) {
    if (refused.size() < maxMethods && refused.put(name, reason) == null) {
      revision++;
    }
  }

  /** Notes why the rows of a class are not timed, apart from those that it already has. */
  synchronized void refuseClass(String className, WovenClasses.Rows present, String reason) {
    String prefix = className + "::";
    for (String row : rows) {
      if (row.startsWith(prefix) && !present.contains(row)) {
        refuse(row, reason);
      }
    }
  }

  synchronized boolean includes(String row) {
    return rows.contains(row);
  }

  synchronized long revision() {
    return revision;
  }

  List<Selector> fruitless() {
    List<Selector> selectors = new ArrayList<>(selection.selectors());
    synchronized (this) {
      selectors.removeAll(fruitful);
    }
    return selectors;
  }

  Matches matches(List<Matches.Unmatched> unmatched) {
    List<String> timed;
    Map<String, String> reasons;
    boolean full;
    synchronized (this) {
      timed = new ArrayList<>(rows);
      reasons = new HashMap<>(refused);
      full = capped;
    }
    timed.removeAll(reasons.keySet());
    Collections.sort(timed);
    return new Matches(
        List.copyOf(timed),
        Collections.unmodifiableSortedMap(new TreeMap<>(reasons)),
        full,
        List.copyOf(unmatched));
  }

  private synchronized void credit(Selector selector) {
    revision += fruitful.add(selector) ? 1 : 0;
  }

  private synchronized boolean add(String row) {
    if (rows.size() >= maxMethods && !rows.contains(row)) {
      revision += capped ? 0 : 1;
      capped = true;
      return false;
    }
    revision += rows.add(row) ? 1 : 0;
    return true;
  }
}
