package dev.tickmark.agent.select;

import dev.tickmark.agent.select.Selector.Scope;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Suggests what a selector that matched nothing may have meant. Each suggestion is a selector. */
public final class NearNames {
  private static final int MAX_SUGGESTIONS = 5;
  private static final int MAX_EDITS = 3;

  private NearNames() {}

  /** Whether the selector's class part covers this class, going by its name alone. */
  public static boolean covers(Selector selector, String className) {
    return selector.mayMatch(className, Set.of());
  }

  /**
   * The nearest names, best first.
   *
   * @param covered classes that the selector {@link #covers}, whose methods are candidates
   * @param classNames every known class; candidates when the selector covers none
   */
  public static List<String> suggest(
      Selector selector, Collection<ClassOutline> covered, Collection<String> classNames) {
    Map<String, Integer> edits = new HashMap<>();
    if (selector.scope == Scope.ANNOTATED || covered.isEmpty()) {
      classNames.forEach(name -> rateClass(selector, name, edits));
    } else {
      covered.forEach(type -> rateMethods(selector, type, edits));
    }
    edits.remove(selector.toString());
    return edits.entrySet().stream()
        .sorted(
            Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .limit(MAX_SUGGESTIONS)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static void rateClass(Selector selector, String name, Map<String, Integer> edits) {
    String pattern = selector.type.pattern();
    String simplePattern = simpleName(pattern);
    int distance = distance(pattern, name);
    if (!simplePattern.contains("*")) {
      int inAnotherPackage = distance(simplePattern, simpleName(name));
      if (inAnotherPackage <= 1) {
        distance = Math.min(distance, inAnotherPackage + 2);
      }
    }
    if (distance <= MAX_EDITS) {
      String method = selector.method.isAny() ? "" : "::" + selector.method.pattern();
      edits.put(
          switch (selector.scope) {
            case CLASS -> name + method;
            case SUBTYPES -> name + "+" + method;
            case ANNOTATED -> "@" + name;
          },
          distance);
    }
    // com.acme.Book.match, with a dot for ::
    String owner = pattern.substring(0, Math.max(0, pattern.lastIndexOf('.')));
    if (selector.takesWholeClasses() && name.equals(owner)) {
      edits.put(name + "::" + simplePattern, 1);
    }
    // com.acme, for the package
    if (selector.takesWholeClasses() && name.startsWith(pattern + ".")) {
      edits.put(pattern + ".*", 0);
    }
  }

  private static void rateMethods(
      Selector selector, ClassOutline type, Map<String, Integer> edits) {
    for (MethodOutline method : type.methods()) {
      String pattern = selector.method.pattern();
      int distance =
          Math.min(distance(pattern, method.name()), distance(pattern + "*", method.name()) + 2);
      if (distance <= MAX_EDITS) {
        String row = type.rowName(method);
        boolean inSubtypes = method.isAbstract() || selector.scope == Scope.SUBTYPES;
        edits.put(inSubtypes ? row.replace("::", "+::") : row, distance);
      }
    }
  }

  private static String simpleName(String name) {
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
  }

  /**
   * The fewest edits that make the pattern match the name, ignoring case; more than {@link
   * #MAX_EDITS} if they are too many for a pattern of that length.
   */
  private static int distance(String pattern, String name) {
    int allowed = Math.min(MAX_EDITS, (pattern.length() + 1) / 3);
    String target = name.toLowerCase(Locale.ROOT);
    int[] row = new int[target.length() + 1];
    Arrays.setAll(row, i -> i);
    for (char wanted : pattern.toLowerCase(Locale.ROOT).toCharArray()) {
      int diagonal = row[0];
      row[0] += wanted == '*' ? 0 : 1;
      int best = row[0];
      for (int i = 1; i < row.length; i++) {
        int above = row[i];
        int replace = diagonal + (Glob.accepts(wanted, target.charAt(i - 1)) ? 0 : 1);
        int skip = Math.min(above, row[i - 1]);
        row[i] = wanted == '*' ? skip : Math.min(replace, skip + 1);
        diagonal = above;
        best = Math.min(best, row[i]);
      }
      if (best > allowed) {
        return MAX_EDITS + 1;
      }
    }
    return row[target.length()] <= allowed ? row[target.length()] : MAX_EDITS + 1;
  }
}
