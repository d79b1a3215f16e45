package dev.tickmark.export.prometheus;

import dev.tickmark.platform.BackgroundThread;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * Listens for scrapers. It keeps a few connections, and a new one ends the oldest, so scrapers that
 * stall hold little and keep nobody out.
 *
 * <p>The client's own server would not do inside an application: it sets system properties for the
 * JDK's HTTP server, and that starts {@code java.util.logging}.
 */
public final class MetricsServer implements Closeable {
  private static final int MAX_CONNECTIONS = 4;
  private static final int READ_TIMEOUT_MILLIS = 10_000;
  private static final long RETRY_NANOS = 1_000_000_000;

  private final ServerSocket server;
  private final Metrics metrics;
  private final Deque<Socket> connections = new ConcurrentLinkedDeque<>();

  private MetricsServer(ServerSocket server, Metrics metrics) {
    this.server = server;
    this.metrics = metrics;
  }

  /**
   * Starts to serve, on threads of its own.
   *
   * @throws IOException with a message fit for the user
   */
  public static MetricsServer start(InetSocketAddress address, Metrics metrics) throws IOException {
    ServerSocket socket;
    try {
      socket =
          new ServerSocket(address.getPort(), 0, InetAddress.getByName(address.getHostString()));
    } catch (IOException e) {
      throw new IOException(
          "cannot serve metrics at "
              + address.getHostString()
              + ":"
              + address.getPort()
              + ": "
              + e.getMessage()
              + "; choose another address",
          e);
    }
    MetricsServer server = new MetricsServer(socket, metrics);
    new BackgroundThread("prometheus", server::acceptAll).start();
    return server;
  }

  /** Returns where it serves, with the port that it was given if it asked for any. */
  public String url() {
    String host = server.getInetAddress().getHostAddress();
    return "http://"
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + server.getLocalPort()
        + "/metrics";
  }

  @Override
  public void close() throws IOException {
    server.close();
    endAllBut(0);
  }

  private void acceptAll() {
    while (!server.isClosed()) {
      try {
        Socket connection = server.accept();
        connections.add(connection);
        endAllBut(MAX_CONNECTIONS);
        new BackgroundThread("scrape", () -> serve(connection)).start();
      } catch (IOException | OutOfMemoryError e) {
        BackgroundThread.pause(RETRY_NANOS); // most likely the process is out of descriptors
      }
    }
  }

  private void endAllBut(int newest) throws IOException {
    for (Socket oldest; connections.size() > newest && (oldest = connections.poll()) != null; ) {
      oldest.close();
    }
  }

  private void serve(Socket connection) {
    try (connection) {
      connection.setSoTimeout(READ_TIMEOUT_MILLIS);
      Scrape.answer(connection.getInputStream(), connection.getOutputStream(), metrics);
    } catch (IOException e) {
      // The scraper has gone, and reports that itself.
    } finally {
      connections.remove(connection);
    }
  }
}
