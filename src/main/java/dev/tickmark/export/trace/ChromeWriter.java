package dev.tickmark.export.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes the Trace Event Format that Perfetto and Chrome read. That format has two levels, so each
 * container is a "thread" of the "process" that stands for its parent.
 */
final class ChromeWriter extends TraceWriter {
  private static final String CATEGORY = "tickmark";

  private final JsonGenerator json;
  private final boolean grouped;
  private final StringBuilder number = new StringBuilder();
  private long asyncIds;

  ChromeWriter(OutputStream out, boolean grouped) throws IOException {
    json = new JsonFactory().createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
    this.grouped = grouped;
  }

  @Override
  void open(List<Node> nodes) throws IOException {
    json.writeStartObject();
    json.writeStringField("displayTimeUnit", "ns");
    json.writeArrayFieldStart("traceEvents");
    Set<Integer> named = new HashSet<>();
    for (Node node : nodes) {
      if (node.active && named.add(pid(node))) {
        name("process_name", node, grouped ? path(group(node)) : "all");
      }
      if (node.active) {
        name("thread_name", node, grouped ? node.name : node.ungroupedName);
      }
    }
  }

  @Override
  void push(Node node, int lane, String state, long time, long end) throws IOException {
    if (lane == NESTED) {
      slice(node, state, time, end);
      return;
    }
    asyncIds++;
    for (String phase : List.of("b", "e")) {
      begin(phase, node, state, phase.equals("b") ? time : end);
      json.writeObjectFieldStart("id2");
      json.writeStringField("local", "0x" + Long.toHexString(asyncIds));
      json.writeEndObject();
      json.writeEndObject();
    }
  }

  @Override
  void pop(Node node, int lane, long time) {}

  /** A counter's track belongs to a "process", so its name says whose it is. */
  @Override
  void variable(Node node, String name, long time, Number value) throws IOException {
    begin("C", node, pid(node) == node.rank + 1 ? name : node.ungroupedName + ": " + name, time);
    json.writeObjectFieldStart("args");
    json.writeFieldName("value");
    json.writeNumber(value.toString());
    json.writeEndObject();
    json.writeEndObject();
  }

  @Override
  void instant(Node node, String name, long time) throws IOException {
    begin("I", node, name, time);
    json.writeStringField("s", "t");
    json.writeEndObject();
  }

  /** An arrow needs a slice at each end, so it gets one of no length. */
  @Override
  void link(boolean start, Node from, Node to, String label, long key, long time)
      throws IOException {
    slice(start ? from : to, label, time, time);
    begin(start ? "s" : "f", start ? from : to, label, time);
    json.writeNumberField("id", key);
    json.writeStringField("bp", "e");
    json.writeEndObject();
  }

  @Override
  void close() throws IOException {
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
    json.close();
  }

  private void slice(Node node, String name, long time, long end) throws IOException {
    begin("X", node, name, time);
    micros("dur", end - time);
    json.writeEndObject();
  }

  private void name(String what, Node node, String name) throws IOException {
    begin("M", node, what, 0);
    json.writeObjectFieldStart("args");
    json.writeStringField("name", name);
    json.writeEndObject();
    json.writeEndObject();
  }

  private void begin(String phase, Node node, String name, long time) throws IOException {
    json.writeStartObject();
    json.writeStringField("ph", phase);
    json.writeStringField("cat", CATEGORY);
    json.writeStringField("name", name);
    json.writeNumberField("pid", pid(node));
    json.writeNumberField("tid", node.rank + 1);
    micros("ts", time);
  }

  private void micros(String field, long nanos) throws IOException {
    number.setLength(0);
    json.writeFieldName(field);
    json.writeNumber(appendScaled(number, nanos, 1000).toString());
  }

  /** Perfetto takes 0 for the kernel's idle task. */
  private int pid(Node node) {
    return grouped ? group(node).rank + 1 : 1;
  }

  private static Node group(Node node) {
    boolean ownGroup = !node.children.isEmpty() || node.type.equals("PROCESS");
    return ownGroup || node.parent == null ? node : node.parent;
  }

  private static String path(Node node) {
    if (node.parent == null) {
      return "root";
    }
    return node.parent.parent == null ? node.name : path(node.parent) + " > " + node.name;
  }
}
