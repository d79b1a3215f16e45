package dev.tickmark.cli;

import dev.tickmark.platform.LinuxProcess;
import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The JVMs on this machine, those in containers included. */
final class JvmList {
  /** The launcher's options whose value is a separate argument, and is not the application. */
  private static final Pattern TAKES_VALUE =
      Pattern.compile("-cp|-classpath|-p|--(add-[a-z]+|[a-z-]+-path|[a-z]+-modules?|source)");

  private record Jvm(long pid, String user, boolean agent, String main) {}

  private JvmList() {}

  static void print(Output output, Output.Format format) throws IOException {
    List<Jvm> jvms = find();
    if (format == Output.Format.JSON) {
      output.printJson(Map.of("jvms", jvms.stream().map(JvmList::json).toList()));
      return;
    }
    Table table =
        new Table(
            List.of(
                Column.figure("pid"),
                Column.text("user"),
                Column.text("agent"),
                Column.text("main")));
    for (Jvm jvm : jvms) {
      table.add(List.of("" + jvm.pid(), jvm.user(), jvm.agent() ? "loaded" : "-", jvm.main()));
    }
    output.print(
        jvms.isEmpty()
            ? "No other JVM is running.\n"
            : table + "\nNext: tickmark top PID --methods 'com.acme.*'\n");
  }

  static String user(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().user()).orElse("another user");
  }

  private static List<Jvm> find() {
    List<Jvm> jvms = new ArrayList<>();
    for (ProcessHandle handle : ProcessHandle.allProcesses().sorted().toList()) {
      long pid = handle.pid();
      LinuxProcess process = LinuxProcess.of(pid);
      try {
        if (!handle.equals(ProcessHandle.current()) && isJvm(process)) {
          jvms.add(new Jvm(pid, user(pid), new Target(pid).hasAgent(), main(process.arguments())));
        }
      } catch (IOException e) {
        // It has just ended.
      }
    }
    return jvms;
  }

  private static boolean isJvm(LinuxProcess process) throws IOException {
    try {
      return process.isJvm();
    } catch (AccessDeniedException e) {
      return process.program().equals("java");
    }
  }

  /** Returns the main class, module or jar. The other arguments are long, and may hold secrets. */
  private static String main(List<String> arguments) {
    for (int i = 1; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      if (TAKES_VALUE.matcher(argument).matches()) {
        i++;
      } else if (!argument.startsWith("-") && !argument.startsWith("@")) {
        return argument;
      }
    }
    return String.join("", arguments.stream().limit(1).toList());
  }

  private static Map<String, Object> json(Jvm jvm) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("pid", jvm.pid());
    json.put("user", jvm.user());
    json.put("agent", jvm.agent());
    json.put("main", jvm.main());
    return json;
  }
}
