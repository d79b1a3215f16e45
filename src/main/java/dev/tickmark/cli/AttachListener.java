package dev.tickmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.agent.ControlAddress;
import dev.tickmark.platform.FileAccess;
import dev.tickmark.platform.LinuxProcess;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A HotSpot JVM's attach listener. The JDK's own client will not do: some versions look in the
 * wrong {@code /tmp} for a JVM that has its own mounts but shares our pids, as a systemd service
 * may.
 */
final class AttachListener {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final String PROTOCOL_VERSION = "1";

  private final long pid;
  private final LinuxProcess process;

  AttachListener(long pid, LinuxProcess process) {
    this.pid = pid;
    this.process = process;
  }

  boolean isRunning() throws IOException {
    return ControlAddress.belongsTo(file(".java_pid"), process);
  }

  /** Has the JVM start its listener, which it does on SIGQUIT if it finds a certain file. */
  void start() throws IOException, InterruptedException {
    Path request = file(".attach_pid");
    Files.deleteIfExists(request);
    Files.createFile(request, FileAccess.ownerOnlyFile());
    try {
      Files.setAttribute(request, "unix:uid", process.uid(), LinkOption.NOFOLLOW_LINKS);
      new ProcessBuilder("sh", "-c", "kill -s QUIT " + pid).start().waitFor();
      if (!Target.await(this::isRunning, PATIENCE)) {
        throw new IOException("it does not answer; " + Attach.RESTART);
      }
    } finally {
      Files.deleteIfExists(request);
    }
  }

  /** Returns the answer to a command. Its first line is 0 if the command was understood. */
  String ask(String command, String first, String second, String third) throws IOException {
    String request = String.join("\0", PROTOCOL_VERSION, command, first, second, third, "");
    try (SocketChannel channel =
        SocketChannel.open(UnixDomainSocketAddress.of(file(".java_pid")))) {
      Channels.newOutputStream(channel).write(request.getBytes(UTF_8));
      return new String(Channels.newInputStream(channel).readAllBytes(), UTF_8);
    }
  }

  private Path file(String prefix) throws IOException {
    return process.locate(ControlAddress.TEMPORARY.resolve(prefix + process.innerPid()));
  }
}
