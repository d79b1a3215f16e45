package dev.tickmark.counter;

import java.util.Map;

/**
 * A multiset, such as the sizes of the buffers that are in use. As an event it reads as the number
 * of occurrences that it holds.
 *
 * <p>It holds at most 4,096 distinct elements, and fewer at the memory cap. Any thread may use it.
 *
 * @see Library#countingSet
 */
public interface CountingSet {
  /** Adds one occurrence of an element, which must be fit to be the key of a map. */
  void insert(Object element);

  /** Takes one occurrence away, and returns whether there was one. */
  boolean remove(Object element);

  /** Returns a copy of each element's count. */
  Map<Object, Long> counts();

  /** Returns how many insertions found no room. */
  long dropped();
}
