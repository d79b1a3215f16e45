package dev.tickmark.export.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.text.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes Paje's format. Types, values and containers are defined as they are first needed. */
final class PajeWriter extends TraceWriter {
  /** Each kind of line, with its fields. */
  private enum Line {
    DefineContainerType("Alias", "Type", "Name"),
    DefineStateType("Alias", "Type", "Name"),
    DefineEventType("Alias", "Type", "Name"),
    DefineVariableType("Alias", "Type", "Name", "Color"),
    DefineLinkType("Alias", "Type", "StartContainerType", "EndContainerType", "Name"),
    DefineEntityValue("Alias", "Type", "Name", "Color"),
    CreateContainer("Time", "Type", "Container", "Alias", "Name"),
    DestroyContainer("Time", "Type", "Name"),
    PushState("Time", "Type", "Container", "Value"),
    PopState("Time", "Type", "Container"),
    NewEvent("Time", "Type", "Container", "Value"),
    /** Readers keep a variable as a float, so the exact value is a field of its own. */
    SetVariable("Time", "Type", "Container", "Value", "Exact"),
    StartLink("Time", "Type", "Container", "Value", "StartContainer", "Key"),
    EndLink("Time", "Type", "Container", "Value", "EndContainer", "Key");

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> fields;

    Line(String... fields) {
      this.fields = List.of(fields);
    }
  }

  /** Anything that has an alias, and what has been defined within it. */
  private static final class Defined {
    final String alias;
    final Map<String, Defined> parts = new HashMap<>();

    /** For a type of containers, its types of states, by lane. */
    final List<Defined> lanes = new ArrayList<>();

    Defined(String alias) {
      this.alias = alias;
    }
  }

  private record Created(String alias, Defined type) {}

  private static final int FLUSH_CHARS = 1 << 15;

  private final OutputStream out;
  private final boolean grouped;
  private final StringBuilder text = new StringBuilder();
  private final Created root = new Created("0", new Defined("0"));
  private final Map<Node, Created> containers = new HashMap<>();
  private final List<Created> topContainers = new ArrayList<>();
  private int aliases;
  private long lastTime;

  PajeWriter(OutputStream out, boolean grouped) {
    this.out = out;
    this.grouped = grouped;
  }

  @Override
  void open(List<Node> nodes) throws IOException {
    for (Line line : Line.values()) {
      begin(text.append("%EventDef Paje").append(line).append(' '), line).append('\n');
      for (String field : line.fields) {
        String type =
            switch (field) {
              case "Time" -> "date";
              case "Color" -> "color";
              default -> line == Line.SetVariable && field.equals("Value") ? "double" : "string";
            };
        text.append("% ").append(field).append(' ').append(type).append('\n');
      }
      text.append("%EndEventDef\n");
    }
    for (Node node : nodes) {
      if (grouped && !node.active && node.children.isEmpty()) {
        container(node, 0);
      }
    }
  }

  @Override
  void push(Node node, int lane, String state, long time, long end) throws IOException {
    Created container = container(node, time);
    Defined type = stateType(node, container, lane);
    String value = value(type, state);
    end(at(Line.PushState, time, type, container).append(' ').append(value));
  }

  @Override
  void pop(Node node, int lane, long time) throws IOException {
    Created container = container(node, time);
    end(at(Line.PopState, time, container.type().lanes.get(lane), container));
  }

  @Override
  void variable(Node node, String name, long time, Number value) throws IOException {
    Created container = container(node, time);
    Defined type = define(Line.DefineVariableType, container.type(), quote(name) + color(name));
    end(
        at(Line.SetVariable, time, type, container)
            .append(' ')
            .append(value)
            .append(' ')
            .append(value));
  }

  @Override
  void instant(Node node, String name, long time) throws IOException {
    Created container = container(node, time);
    Defined type = define(Line.DefineEventType, container.type(), quote(node.type + "_EVENT"));
    String value = value(type, name);
    end(at(Line.NewEvent, time, type, container).append(' ').append(value));
  }

  @Override
  void link(boolean start, Node from, Node to, String label, long key, long time)
      throws IOException {
    Created sender = container(from, time);
    Created receiver = container(to, time);
    String name = (from.type.equals(to.type) ? from.type : from.type + "_" + to.type) + "_LINK";
    Defined type =
        define(
            Line.DefineLinkType,
            root.type(),
            sender.type().alias + " " + receiver.type().alias + " " + quote(name));
    String value = value(type, label);
    at(start ? Line.StartLink : Line.EndLink, time, type, root).append(' ').append(value);
    end(text.append(' ').append((start ? sender : receiver).alias()).append(' ').append(key));
  }

  @Override
  void close() throws IOException {
    // A nanosecond later, because readers leave out what happens at a trace's very end.
    long time = lastTime + 1;
    for (Created container : topContainers) {
      end(at(Line.DestroyContainer, time, container.type(), container));
    }
    flush();
  }

  private void flush() throws IOException {
    out.write(text.toString().getBytes(UTF_8));
    text.setLength(0);
  }

  private Created container(Node node, long time) throws IOException {
    Created known = node.parent == null ? root : containers.get(node);
    if (known != null) {
      return known;
    }
    Created parent = grouped && node.parent != null ? container(node.parent, time) : root;
    Defined type = define(Line.DefineContainerType, parent.type(), quote(node.type));
    Created created = new Created("c" + (containers.size() + 1), type);
    containers.put(node, created);
    if (parent.equals(root)) {
      topContainers.add(created);
    }
    at(Line.CreateContainer, time, type, parent).append(' ').append(created.alias());
    end(text.append(' ').append(quote(grouped ? node.name : node.ungroupedName)));
    return created;
  }

  private Defined stateType(Node node, Created container, int lane) throws IOException {
    List<Defined> lanes = container.type().lanes;
    while (lanes.size() <= lane) {
      String name = node.type + (lanes.size() == NESTED ? "_STATE" : "_LANE_" + lanes.size());
      lanes.add(define(Line.DefineStateType, container.type(), quote(name)));
    }
    return lanes.get(lane);
  }

  /** A value is found by its name as it is, and defined by what that becomes when it is quoted. */
  private String value(Defined type, String name) throws IOException {
    Defined value = type.parts.get(name);
    if (value == null) {
      String quoted = quote(name);
      value = define(Line.DefineEntityValue, type, quoted + color(quoted));
      type.parts.put(name, value);
    }
    return value.alias;
  }

  private Defined define(Line line, Defined parent, String rest) throws IOException {
    String key = "\0" + line + rest;
    Defined defined = parent.parts.get(key);
    if (defined == null) {
      defined = new Defined("a" + ++aliases);
      parent.parts.put(key, defined);
      end(
          begin(text, line)
              .append(' ')
              .append(defined.alias)
              .append(' ')
              .append(parent.alias)
              .append(' ')
              .append(rest));
    }
    return defined;
  }

  private StringBuilder at(Line line, long time, Defined type, Created container) {
    lastTime = time;
    appendScaled(begin(text, line).append(' '), time, 1_000_000_000);
    return text.append(' ').append(type.alias).append(' ').append(container.alias());
  }

  @SuppressWarnings("EnumOrdinal") // the file's header gives each number its meaning
  private static StringBuilder begin(StringBuilder text, Line line) {
    return text.append(line.ordinal());
  }

  private void end(StringBuilder line) throws IOException {
    if (line.append('\n').length() > FLUSH_CHARS) {
      flush();
    }
  }

  /** The format has no escapes and no empty names, and keeps "0" for its root. */
  private static String quote(String name) {
    if (name.equals("0")) {
      return "\"0 \"";
    }
    return '"' + (name.isBlank() ? "(no name)" : Units.printable(name).replace('"', '\'')) + '"';
  }

  private static String color(String name) {
    int hash = (name.hashCode() * 0x9E3779B9) >>> 8;
    return " \"0."
        + (3 + hash % 7)
        + " 0."
        + (3 + hash / 7 % 7)
        + " 0."
        + (3 + hash / 49 % 7)
        + '"';
  }
}
