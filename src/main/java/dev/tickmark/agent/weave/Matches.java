package dev.tickmark.agent.weave;

import java.util.List;
import java.util.SortedMap;

/**
 * What a selection has matched so far.
 *
 * @param methods the sorted row names of the methods that are timed, or were until {@link
 *     Weaver#remove} took their probes
 * @param refused the reason for each row or whole class that matched but is not timed
 * @param capped whether methods were left out because {@link Weaver#MAX_METHODS} had matched
 * @param unmatched the selectors that have matched nothing, in the order given
 */
public record Matches(
    List<String> methods,
    SortedMap<String, String> refused,
    boolean capped,
    List<Unmatched> unmatched) {

  /** A selector that has matched nothing, and up to five others that may have been meant. */
  public record Unmatched(String selector, Cause cause, List<String> nearNames) {}

  /** Why a selector has matched nothing. */
  public enum Cause {
    /** Nothing that is loaded, or on the class path, fits it. */
    NOT_FOUND,
    /** Its names exist, but no class with such a method has been loaded. */
    NOT_LOADED_YET,
    /** All that it fits among the loaded classes is excluded. */
    EXCLUDED
  }
}
