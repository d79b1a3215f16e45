package dev.tickmark.cli;

import dev.tickmark.agent.ControlAddress;
import dev.tickmark.platform.LinuxProcess;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;

/** A running JVM that a command was pointed at, and the way to its agent. */
final class Target {
  /** How long a JVM that has only just started may take to get ready. */
  private static final Duration START = Duration.ofSeconds(3);

  private static final Duration GRACE = Duration.ofMillis(500);
  private static final long POLL_MILLIS = 20;

  interface Condition {
    boolean holds() throws IOException;
  }

  private final long pid;
  private final LinuxProcess process;
  private final AttachListener listener;

  Target(long pid) {
    this.pid = pid;
    process = LinuxProcess.of(pid);
    listener = new AttachListener(pid, process);
  }

  /** Returns whether an agent in the JVM is taking commands. */
  boolean hasAgent() throws IOException {
    Path socket = socket();
    return ControlAddress.belongsTo(socket.getParent(), process) && Files.exists(socket);
  }

  /**
   * Connects to the agent, having loaded it first if need be.
   *
   * @throws IOException with the cause and the remedy
   */
  SocketChannel connect() throws IOException, InterruptedException {
    try {
      check();
      if (!await(this::hasAgent, startedWithAgent() ? START : Duration.ZERO)) {
        attach();
      }
      return SocketChannel.open(UnixDomainSocketAddress.of(socket()));
    } catch (NoSuchFileException e) {
      throw new IOException(
          Files.exists(LinuxProcess.self().locate(ControlAddress.TEMPORARY))
              ? "there is no process " + pid + "; `tickmark top` lists the JVMs"
              : "reaching a running JVM needs Linux; start it with `tickmark record -- java ...`",
          e);
    } catch (AccessDeniedException e) {
      throw new IOException(
          "process "
              + pid
              + " belongs to "
              + JvmList.user(pid)
              + " and is closed to you; run tickmark as that user, or as root",
          e);
    }
  }

  private void check() throws IOException, InterruptedException {
    if (process.pid() != pid) {
      throw new IOException(pid + " is a thread of process " + process.pid() + "; use that id");
    }
    // Attaching sends SIGQUIT, which would kill anything but a JVM.
    if (!await(process::isJvm, GRACE)) {
      throw new IOException(
          "process " + pid + " is " + process.program() + ", not a JVM; `tickmark top` lists them");
    }
    if (process.isStopped()) {
      throw new IOException("process " + pid + " is stopped; continue it: kill -CONT " + pid);
    }
  }

  private void attach() throws IOException, InterruptedException {
    try {
      if (process.arguments().contains("-XX:+DisableAttachMechanism")
          || !await(this::isAttachable, START)) {
        throw new IOException("it accepts no attach; " + Attach.RESTART);
      }
      Attach.loadAgent(listener, process);
    } catch (IOException e) {
      // An agent that the environment loaded at start may be about to open its socket.
      if (!await(this::hasAgent, GRACE)) {
        throw new IOException("cannot attach to process " + pid + ": " + e.getMessage(), e);
      }
    }
    if (!await(this::hasAgent, GRACE)) {
      throw new IOException(
          "the agent in process " + pid + " opened no socket; its standard error says why");
    }
  }

  /** With {@code -Xrs} a JVM has no handler for the signal, but listens from the start. */
  private boolean isAttachable() throws IOException {
    return process.handlesQuit() || listener.isRunning();
  }

  private boolean startedWithAgent() throws IOException {
    return process.arguments().stream()
        .anyMatch(argument -> argument.matches("-javaagent:([^=]*/)?tickmark[^/=]*(=.*)?"));
  }

  private Path socket() throws IOException {
    return process.locate(ControlAddress.of(process));
  }

  static boolean await(Condition condition, Duration patience)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (!condition.holds()) {
      if (System.nanoTime() - start >= patience.toNanos()) {
        return false;
      }
      Thread.sleep(POLL_MILLIS);
    }
    return true;
  }
}
