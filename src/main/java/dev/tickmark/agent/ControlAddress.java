package dev.tickmark.agent;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.tickmark.platform.LinuxProcess;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a JVM's control socket is: {@code /tmp/tickmark-PID-START/control}, as that JVM sees the
 * path and its pid. Like HotSpot's own attach socket it ignores {@code java.io.tmpdir}, which a
 * command cannot know. The start time tells apart containers that share {@code /tmp}.
 */
public final class ControlAddress {
  /** The folder that holds each JVM's own. */
  public static final Path TEMPORARY = Path.of("/tmp");

  private static final String SOCKET = "control";

  private ControlAddress() {}

  /** Returns the socket's path, as the process itself knows it. */
  public static Path of(LinuxProcess process) throws IOException {
    String folder = "tickmark-" + process.innerPid() + "-" + process.startTicks();
    return TEMPORARY.resolve(folder).resolve(SOCKET);
  }

  /** Returns where a command leaves the agent's jar for a JVM that cannot read the original. */
  public static Path jarCopy(Path socket) {
    return Path.of(socket.getParent() + ".jar");
  }

  /** Returns whether a file exists, is no link, and belongs to the process's user. */
  public static boolean belongsTo(@Nullable Path file, LinuxProcess process) throws IOException {
    return file != null
        && Files.exists(file)
        && !Files.isSymbolicLink(file)
        && Files.getAttribute(file, "unix:uid", NOFOLLOW_LINKS).equals(process.uid());
  }

  /** Deletes one of this user's sockets, with its folder. */
  static void delete(Path socket) throws IOException {
    if (belongsTo(socket.getParent(), LinuxProcess.self())) {
      Files.deleteIfExists(socket);
      Files.delete(socket.getParent());
    }
  }

  /** Deletes what this user's killed JVMs have left behind. */
  static void sweep() {
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(TEMPORARY, "tickmark-[0-9]*-[0-9]*")) {
      for (Path folder : folders) {
        deleteIfDead(folder.resolve(SOCKET), folder.getFileName().toString().split("-", -1)[1]);
      }
    } catch (IOException | DirectoryIteratorException e) {
      // Leftovers do no harm.
    }
  }

  private static void deleteIfDead(Path socket, String pid) {
    try {
      if (belongsTo(socket.getParent(), LinuxProcess.self())
          && !isRunning(socket, pid)
          && refusesConnections(socket)) {
        delete(socket);
        Files.deleteIfExists(jarCopy(socket));
      }
    } catch (IOException e) {
      // Another JVM is sweeping too, or this is not one of ours.
    }
  }

  private static boolean isRunning(Path socket, String pid) {
    try {
      return of(LinuxProcess.of(Long.parseLong(pid))).equals(socket);
    } catch (IOException | NumberFormatException e) {
      return false;
    }
  }

  /** The JVM may be alive in another container, where its pid cannot be seen. */
  private static boolean refusesConnections(Path socket) throws IOException {
    try {
      SocketChannel.open(UnixDomainSocketAddress.of(socket)).close();
      return false;
    } catch (ConnectException e) {
      return true;
    }
  }
}
