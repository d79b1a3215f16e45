package dev.tickmark.agent.select;

import dev.tickmark.agent.select.Selector.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The methods that a user asked for: those that some selector matches and no exclusion does.
 *
 * <p>Class names here are binary names, such as {@code com.acme.Book$Page}. A set of supertypes has
 * all of a class's superclasses and interfaces, and may be left empty unless {@link
 * #needsSupertypes()}.
 */
public final class Selection {
  static final int MAX_SELECTORS = 1_000;

  private final List<Selector> selectors;
  private final List<Selector> exclusions;
  private final boolean needsSupertypes;

  private Selection(List<Selector> selectors, List<Selector> exclusions) {
    this.selectors = selectors;
    this.exclusions = exclusions;
    this.needsSupertypes = followsSubtypes(selectors) || followsSubtypes(exclusions);
  }

  /**
   * Parses selectors, one to an element.
   *
   * @throws IllegalArgumentException naming the selector, what is wrong with it, and the fix
   */
  public static Selection parse(List<String> methods, List<String> exclude) {
    if (methods.size() + exclude.size() > MAX_SELECTORS) {
      throw new IllegalArgumentException(
          "there are more than " + MAX_SELECTORS + " selectors; cover several at once with *");
    }
    List<Selector> selectors = parseAll(methods);
    for (Selector selector : selectors) {
      boolean everyClass =
          selector.type.isAny()
              || (selector.scope == Scope.SUBTYPES && selector.type.matches("java.lang.Object"));
      if (everyClass && selector.takesWholeClasses()) {
        throw SelectorParser.refusal(
            selector.toString(),
            "matches every method in the JVM",
            "name a package or a method, as in com.acme.* or ::match");
      }
    }
    return new Selection(selectors, parseAll(exclude));
  }

  /** The selectors that add methods, in the order given. */
  public List<Selector> selectors() {
    return selectors;
  }

  /** Whether matching looks at what a class extends and implements. */
  public boolean needsSupertypes() {
    return needsSupertypes;
  }

  /** Whether a class is worth reading: if not, none of its methods is selected. */
  public boolean mayMatch(String className, Set<String> supertypes) {
    for (Selector exclusion : exclusions) {
      if (exclusion.takesWholeClasses() && exclusion.mayMatch(className, supertypes)) {
        return false;
      }
    }
    for (Selector selector : selectors) {
      if (selector.mayMatch(className, supertypes)) {
        return true;
      }
    }
    return false;
  }

  /** The methods of a class that one of the {@link #selectors()} adds and no exclusion removes. */
  public List<MethodOutline> select(Selector selector, ClassOutline type, Set<String> supertypes) {
    List<MethodOutline> selected = selector.select(type, supertypes);
    for (int i = 0; i < exclusions.size() && !selected.isEmpty(); i++) {
      selected.removeAll(exclusions.get(i).select(type, supertypes));
    }
    return selected;
  }

  private static List<Selector> parseAll(List<String> texts) {
    List<Selector> parsed = new ArrayList<>();
    for (String text : texts) {
      parsed.add(SelectorParser.parse(text));
    }
    return List.copyOf(parsed);
  }

  private static boolean followsSubtypes(List<Selector> selectors) {
    for (Selector selector : selectors) {
      if (selector.scope == Scope.SUBTYPES) {
        return true;
      }
    }
    return false;
  }
}
