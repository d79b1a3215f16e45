package dev.tickmark.cli;

import dev.tickmark.agent.OptionText;
import dev.tickmark.agent.Request;
import dev.tickmark.recording.format.Notice;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "dump",
    description = "Has a JVM that records with trace=recent write the last seconds of its trace.")
final class DumpCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PID", description = "The JVM's process id.")
  private long pid;

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (Link link = Link.open(pid, new OptionText(), Request.Kind.DUMP)) {
      List<Notice> notices = link.first().notices();
      Answer.tell(notices);
      return notices.stream().allMatch(notice -> notice.severity() == Notice.Severity.INFO)
          ? Main.OK
          : Main.BAD_INPUT;
    }
  }
}
