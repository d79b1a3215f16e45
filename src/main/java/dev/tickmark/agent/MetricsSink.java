package dev.tickmark.agent;

import dev.tickmark.export.prometheus.Metrics;
import dev.tickmark.export.prometheus.MetricsServer;
import dev.tickmark.platform.Log;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.write.Sink;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Serves a session's intervals to Prometheus, until the JVM exits. */
final class MetricsSink implements Sink {
  private final Header header;
  private final Metrics metrics = new Metrics();
  private final MetricsServer server;

  MetricsSink(InetSocketAddress address, Header header) throws IOException {
    this.header = header;
    server = MetricsServer.start(address, metrics);
    if (address.getPort() == 0) {
      Log.info("Serving " + server.url());
    }
  }

  @Override
  public void write(Interval interval, boolean last) throws IOException {
    metrics.add(header, interval);
    if (last) {
      close(); // a thread that waits in native code would delay the JVM's exit by 300 ms
    }
  }

  @Override
  public boolean canResume() {
    return false;
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  @Override
  public String toString() {
    return server.url();
  }
}
