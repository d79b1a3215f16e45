package dev.tickmark.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.regex.Pattern;

/** Asks the servers that a test has started on loopback. */
public final class Web {
  private Web() {}

  public static String get(String url) throws IOException {
    try (InputStream in =
        URI.create(url).toURL().openConnection(java.net.Proxy.NO_PROXY).getInputStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** Waits for a process to say where it serves, and returns that. */
  public static String awaitUrl(Child server) {
    Pattern serving = Pattern.compile("Serving (\\S+)\n");
    server.await("its address", () -> serving.matcher(server.stderr()).find());
    return serving.matcher(server.stderr()).results().findFirst().orElseThrow().group(1);
  }
}
