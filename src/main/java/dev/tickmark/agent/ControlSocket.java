package dev.tickmark.agent;

import dev.tickmark.platform.BackgroundThread;
import dev.tickmark.platform.FileAccess;
import dev.tickmark.platform.LinuxProcess;
import dev.tickmark.platform.Log;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** Listens at the {@link ControlAddress}, in a folder that only this JVM's user can enter. */
final class ControlSocket {
  private static final int MAX_CONNECTIONS = 16;
  private static final long RETRY_NANOS = 1_000_000_000;

  private final Sessions sessions;
  private final Path path = ControlAddress.of(LinuxProcess.self());
  private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
  private final Semaphore room = new Semaphore(MAX_CONNECTIONS);
  private final Thread exitHook = new BackgroundThread("control-exit", this::exit);

  ControlSocket(Sessions sessions) throws IOException {
    this.sessions = sessions;
  }

  /** Starts to accept commands, on a thread of its own, unless the JVM is exiting. */
  synchronized void listen() throws IOException {
    try {
      Runtime.getRuntime().addShutdownHook(exitHook);
      // This fails if anyone else has made the folder, so nobody can plant one that they can enter.
      Files.createDirectory(path.getParent(), FileAccess.ownerOnlyFolder());
      server.bind(UnixDomainSocketAddress.of(path));
      FileAccess.restrictToOwner(path);
      new BackgroundThread("control", this::acceptAll).start();
    } catch (IllegalStateException exiting) {
      server.close();
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Returns false once an interrupt or a cleaner of {@code /tmp} has taken the socket away. */
  boolean isReachable() {
    return server.isOpen() && Files.exists(path);
  }

  synchronized void close() {
    try {
      server.close(); // a thread that waits in native code would delay the JVM's exit by 300 ms
      ControlAddress.delete(path);
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IOException | IllegalStateException e) {
      // The next agent sweeps up what is left; and while the JVM exits, hooks stay as they are.
    }
  }

  private void exit() {
    close();
    ControlAddress.jarCopy(path).toFile().delete();
  }

  private void acceptAll() {
    ControlAddress.sweep();
    while (true) {
      try {
        acceptOne();
      } catch (OutOfMemoryError e) {
        BackgroundThread.pause(RETRY_NANOS);
      } catch (ClosedChannelException e) {
        if (Thread.interrupted()) {
          sessions.listen();
        }
        return;
      } catch (IOException e) {
        Log.warnOnce("accept", "A command cannot connect: " + FileAccess.explain(e));
        LockSupport.parkNanos(RETRY_NANOS); // most likely the process is out of descriptors
      }
    }
  }

  private void acceptOne() throws IOException {
    SocketChannel channel = server.accept();
    try {
      new BackgroundThread("command", () -> serve(channel)).start();
    } catch (OutOfMemoryError e) {
      channel.close();
      throw e;
    }
  }

  private void serve(SocketChannel channel) {
    boolean admitted = room.tryAcquire();
    try (channel) {
      if (admitted) {
        Connection.serve(channel, sessions);
      } else {
        Connection.refuse(channel, MAX_CONNECTIONS + " commands are connected already; end one");
      }
    } catch (IOException e) {
      // The command has gone, which is no concern of the application's.
    } finally {
      room.release(admitted ? 1 : 0);
    }
  }
}
