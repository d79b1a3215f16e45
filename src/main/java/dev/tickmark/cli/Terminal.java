package dev.tickmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.platform.BackgroundThread;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The terminal as a full screen that takes single keys, until it is closed. It drives {@code stty}.
 */
final class Terminal implements AutoCloseable {
  private static final String ENTER = "\033[?1049h\033[?25l\033[?7l";
  private static final String LEAVE = "\033[?7h\033[?25h\033[?1049l";
  private static final String HOME = "\033[H";
  private static final String CLEAR_LINE = "\033[2K";
  private static final String CLEAR_BELOW = "\033[J";

  /** A size in characters. */
  record Size(int rows, int columns) {}

  private final String savedSettings;
  private boolean open = true;

  private Terminal(String savedSettings) {
    this.savedSettings = savedSettings;
  }

  /** Returns whether a descriptor, such as 1 for standard output, is a terminal. */
  static boolean isTerminal(int descriptor) throws InterruptedException {
    try {
      return new ProcessBuilder("test", "-t", "" + descriptor).inheritIO().start().waitFor() == 0;
    } catch (IOException e) {
      return false;
    }
  }

  /** Takes over the screen, or returns null if there is none that can be. */
  static @Nullable Terminal open() throws InterruptedException {
    if (!isTerminal(0) || !isTerminal(1) || "dumb".equals(System.getenv("TERM"))) {
      return null;
    }
    try {
      Terminal terminal = new Terminal(stty("-g"));
      stty("-icanon", "-echo", "susp", "undef");
      write(ENTER);
      return terminal;
    } catch (IOException e) {
      return null;
    }
  }

  /** Hands each key to {@code listener}, on another thread. */
  void onKey(IntConsumer listener) {
    Runnable read =
        () -> {
          try {
            for (int key; (key = System.in.read()) >= 0; ) {
              listener.accept(key);
            }
          } catch (IOException e) {
            // The terminal has gone, and the hang-up ends the command.
          }
        };
    new BackgroundThread("keys", read).start();
  }

  /** Returns the size as it is now, which is that of a classic terminal if it has none. */
  Size size() {
    try {
      String[] size = stty("size").split(" ", -1);
      if (!size[0].equals("0")) {
        return new Size(Integer.parseInt(size[0]), Integer.parseInt(size[1]));
      }
    } catch (IOException e) {
      // Ctrl-C reaches stty too.
    }
    return new Size(24, 80);
  }

  /** Replaces the screen with these lines. One that is too long is cut at the edge. */
  synchronized void show(List<String> lines) {
    if (open) {
      write(HOME + CLEAR_LINE + String.join("\n" + CLEAR_LINE, lines) + CLEAR_BELOW);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    open = false;
    write(LEAVE);
    stty(savedSettings);
  }

  private static void write(String text) {
    System.out.writeBytes(text.getBytes(UTF_8));
    System.out.flush();
  }

  private static String stty(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("stty"));
    command.addAll(List.of(arguments));
    Process stty =
        new ProcessBuilder(command)
            .redirectInput(Redirect.INHERIT)
            .redirectError(Redirect.DISCARD)
            .start();
    String answer = new String(stty.getInputStream().readAllBytes(), UTF_8).strip();
    if (stty.onExit().join().exitValue() != 0) {
      throw new IOException("the terminal cannot be set; run `stty sane`");
    }
    return answer;
  }
}
