package dev.tickmark.export.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.prometheus.metrics.config.PrometheusProperties;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.ExpositionFormats;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** One request over HTTP/1.1, and its answer. */
final class Scrape {
  private static final int MAX_REQUEST_BYTES = 16 << 10;

  /**
   * Not {@code PrometheusProperties.get()}, which reads the settings of the application's client.
   */
  private static final ExpositionFormats FORMATS =
      ExpositionFormats.init(PrometheusProperties.builder().build());

  private Scrape() {}

  static void answer(InputStream in, OutputStream socket, Metrics metrics) throws IOException {
    List<String> request = readHead(new BufferedInputStream(in));
    OutputStream out = new BufferedOutputStream(socket);
    if (request.isEmpty() || !request.get(0).matches("GET /(metrics)?(\\?\\S*)? HTTP/1\\.1")) {
      write(
          out,
          "HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\nUse GET /metrics, over HTTP/1.1.\n");
      out.flush();
      return;
    }
    ExpositionFormatWriter format = FORMATS.findWriter(header(request, "accept"));
    boolean gzip = header(request, "accept-encoding").contains("gzip");
    write(
        out,
        "HTTP/1.1 200 OK\r\nConnection: close\r\nTransfer-Encoding: chunked\r\nContent-Type: "
            + format.getContentType()
            + (gzip ? "\r\nContent-Encoding: gzip" : "")
            + "\r\n\r\n");
    OutputStream chunks = new BufferedOutputStream(new Chunked(out));
    try (OutputStream body = gzip ? new QuickGzip(chunks) : chunks) {
      format.write(body, metrics.snapshots());
    }
    write(out, "0\r\n\r\n");
    out.flush();
  }

  /** Returns the lines before the first empty one, or none if there is too much before it. */
  private static List<String> readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    for (int next; head.length() < MAX_REQUEST_BYTES && (next = in.read()) >= 0; ) {
      head.append((char) next);
      if (next == '\n' && head.indexOf("\r\n\r\n", head.length() - 4) >= 0) {
        return head.toString().lines().toList();
      }
    }
    return List.of();
  }

  private static String header(List<String> request, String name) {
    return request.stream()
        .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
        .map(line -> line.substring(name.length() + 1).strip())
        .collect(Collectors.joining(","));
  }

  private static void write(OutputStream out, String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }

  /**
   * The CPU is the application's, and the metrics repeat themselves enough for the least effort.
   */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, 1 << 13);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  /**
   * Lets a scraper tell a whole answer from one that was cut off. Closing it leaves the socket
   * open.
   */
  private static final class Chunked extends OutputStream {
    private final OutputStream out;

    Chunked(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int one) throws IOException {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      if (length > 0) {
        Scrape.write(out, Integer.toHexString(length) + "\r\n");
        out.write(bytes, from, length);
        Scrape.write(out, "\r\n");
      }
    }
  }
}
