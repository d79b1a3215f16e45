package dev.tickmark.cli;

import dev.tickmark.agent.Options;
import dev.tickmark.agent.Request;
import dev.tickmark.export.TextReport;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.text.Units;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints what the agent says about a selection. */
final class Answer {
  private Answer() {}

  /** Prints the notices on standard error. */
  static void tell(List<Notice> notices) {
    notices.forEach(notice -> System.err.println(TextReport.line(notice)));
  }

  /** Prints why the agent times nothing, and returns the exit status. */
  static int refusal(Link link) {
    tell(link.first().notices());
    System.err.println("tickmark: nothing is being timed");
    return Main.BAD_INPUT;
  }

  /** Lists the methods that would be timed, and returns the exit status. */
  static int dryRun(long pid, Options options, Output output, Output.Format format)
      throws IOException, InterruptedException {
    if (options.selection() == null) {
      throw new IllegalArgumentException("--dry-run lists what --methods selects; give that too");
    }
    List<Notice> notices;
    try (Link link = Link.open(pid, options.text(), Request.Kind.DRY_RUN)) {
      notices = link.first().notices();
    }
    List<String> methods = texts(notices, Notice.Severity.INFO);
    if (format == Output.Format.JSON) {
      Map<String, Object> json = new LinkedHashMap<>();
      json.put("methods", methods);
      json.put("warnings", texts(notices, Notice.Severity.WARNING));
      output.printJson(json);
    } else {
      output.print(String.join("", methods.stream().map(m -> Units.printable(m) + "\n").toList()));
      tell(notices.stream().filter(notice -> notice.severity() != Notice.Severity.INFO).toList());
      System.err.println("Would time " + Units.count(methods.size()) + " of the loaded methods.");
    }
    return methods.isEmpty() ? Main.BAD_INPUT : Main.OK;
  }

  private static List<String> texts(List<Notice> notices, Notice.Severity severity) {
    return notices.stream().filter(n -> n.severity() == severity).map(Notice::text).toList();
  }
}
