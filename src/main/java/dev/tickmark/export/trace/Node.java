package dev.tickmark.export.trace;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A container of the timeline. */
final class Node {
  final int index;
  final @Nullable Node parent;
  final String type;
  final String name;

  /** By type and name, so that the order does not depend on which thread came first. */
  final Map<String, Node> children = new TreeMap<>();

  /** Its place in a walk of the tree. */
  int rank;

  /** Whether anything happens in it, as opposed to in its children. */
  boolean active;

  /** The name that it has in an ungrouped trace, where nothing else tells it from its like. */
  String ungroupedName;

  Node(int index, @Nullable Node parent, String type, String name) {
    this.index = index;
    this.parent = parent;
    this.type = type;
    this.name = name;
    ungroupedName = name;
  }
}
