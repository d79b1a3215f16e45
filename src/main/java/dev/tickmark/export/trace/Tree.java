package dev.tickmark.export.trace;

import dev.tickmark.recording.format.Header;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;

/** The containers of all recordings. Those of one type, name and parent are one. */
final class Tree {
  static final int MAX_NODES = 100_000;

  private final List<Node> nodes = new ArrayList<>(List.of(new Node(0, null, "", "")));
  private boolean overflowed;

  Node root() {
    return nodes.get(0);
  }

  Node get(int index) {
    return nodes.get(index);
  }

  boolean hasOverflowed() {
    return overflowed;
  }

  Node process(Header run) {
    Node host = child(root(), "HOST", run.host(), run.host());
    Node process = child(host, "PROCESS", "pid " + run.pid(), "pid " + run.pid());
    process.ungroupedName = run.host() + " pid " + run.pid();
    return process;
  }

  /** A thread keeps the name under which it was first met. */
  Node thread(Header run, long id, String name) {
    Node process = process(run);
    String key = HexFormat.of().toHexDigits(id);
    Node thread = child(process, "THREAD", key, (name + " #" + id).strip());
    thread.ungroupedName = thread.name + " (" + process.ungroupedName + ")";
    return thread;
  }

  Node child(Node parent, String type, String key, String name) {
    Node child = parent.children.get(type + '\0' + key);
    if (child != null) {
      return child;
    } else if (nodes.size() < MAX_NODES) {
      return add(parent, type + '\0' + key, type, name);
    }
    overflowed = true;
    Node others = root().children.get("");
    return others != null ? others : add(root(), "", "OTHER", "(other containers)");
  }

  /** Ranks the containers, and returns them in that order, parents before children. */
  List<Node> rank() {
    List<Node> ranked = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(root().children.values());
    for (Node node; (node = pending.poll()) != null; pending.addAll(node.children.values())) {
      ranked.add(node);
      node.rank = ranked.size();
    }
    return ranked;
  }

  private Node add(Node parent, String key, String type, String name) {
    Node child = new Node(nodes.size(), parent, type, name);
    nodes.add(child);
    parent.children.put(key, child);
    return child;
  }
}
