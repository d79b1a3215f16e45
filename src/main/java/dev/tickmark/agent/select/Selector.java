package dev.tickmark.agent.select;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One parsed selector, such as {@code com.acme.Handler+::handle(Request)}. */
public final class Selector {
  private final String text;

  /** The class, the supertype or the annotation, as {@link #scope} says. */
  final Glob type;

  final Scope scope;
  final Glob method;
  private final @Nullable List<Glob> parameters;

  /** How the named type leads to classes. */
  enum Scope {
    CLASS,
    SUBTYPES,
    ANNOTATED
  }

  Selector(String text, Glob type, Scope scope, Glob method, @Nullable List<Glob> parameters) {
    this.text = text;
    this.type = type;
    this.scope = scope;
    this.method = method;
    this.parameters = parameters;
  }

  /** The methods of a class that this selects, of those that have a row. */
  public List<MethodOutline> select(ClassOutline outline, Set<String> supertypes) {
    List<MethodOutline> selected = new ArrayList<>();
    if (mayMatch(outline.name(), supertypes)) {
      boolean wholeClass = scope != Scope.ANNOTATED || namesAny(outline.annotations());
      for (MethodOutline candidate : outline.methods()) {
        if (!candidate.isAbstract()
            && (wholeClass || namesAny(candidate.annotations()))
            && names(candidate)) {
          selected.add(candidate);
        }
      }
    }
    return selected;
  }

  /** Whether this would select methods in some subtype of a class, were there one. */
  public boolean awaitsSubtypeOf(ClassOutline outline) {
    return scope == Scope.SUBTYPES
        && type.matches(outline.name())
        && (takesWholeClasses() || outline.methods().stream().anyMatch(this::names));
  }

  boolean mayMatch(String className, Set<String> supertypes) {
    if (scope == Scope.ANNOTATED || type.matches(className)) {
      return true;
    }
    if (scope == Scope.SUBTYPES) {
      for (String supertype : supertypes) {
        if (type.matches(supertype)) {
          return true;
        }
      }
    }
    return false;
  }

  boolean takesWholeClasses() {
    return scope != Scope.ANNOTATED && method.isAny() && parameters == null;
  }

  private boolean namesAny(List<String> annotations) {
    for (String annotation : annotations) {
      if (type.matchesShortOrFull(annotation)) {
        return true;
      }
    }
    return false;
  }

  private boolean names(MethodOutline candidate) {
    return method.matches(candidate.name()) && acceptsParameters(candidate);
  }

  private boolean acceptsParameters(MethodOutline candidate) {
    if (parameters == null) {
      return true;
    }
    List<String> actual = candidate.parameterTypes();
    boolean accepted = actual.size() == parameters.size();
    for (int i = 0; accepted && i < actual.size(); i++) {
      accepted = parameters.get(i).matchesShortOrFull(actual.get(i));
    }
    return accepted;
  }

  /** The selector as it was written. */
  @Override
  public String toString() {
    return text;
  }
}
