package dev.tickmark.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * A running process that a test talks to. Closing it kills the process and its descendants.
 *
 * <p>Output goes to files, so the process never blocks on a full pipe, however late the test reads.
 */
public final class Child implements AutoCloseable {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(10);

  private final Process process;
  private final List<String> command;
  private final Path stdout;
  private final Path stderr;
  private final Duration timeout;
  private int linesSeen;

  private Child(ProcessBuilder builder, Duration timeout) throws IOException {
    this.command = List.copyOf(builder.command());
    this.timeout = timeout;
    this.stdout = Files.createTempFile("child", ".out");
    this.stderr = Files.createTempFile("child", ".err");
    this.process = builder.redirectOutput(stdout.toFile()).redirectError(stderr.toFile()).start();
  }

  /** Starts any process. A wait that lasts longer than {@code timeout} fails the test. */
  public static Child start(ProcessBuilder builder, Duration timeout) {
    try {
      return new Child(builder, timeout);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the process id. */
  public long pid() {
    return process.pid();
  }

  /** Returns the standard output so far. */
  public String stdout() {
    return read(stdout);
  }

  /** Returns the standard error so far. */
  public String stderr() {
    return read(stderr);
  }

  /** Waits for, and returns, the next whole line of standard output that contains {@code text}. */
  public String awaitLine(String text) {
    await("a line with \"" + text + "\"", () -> skipToLineWith(text));
    return wholeLines().get(linesSeen++);
  }

  /** Waits until a condition holds, and fails the test if the process ends first. */
  public void await(String description, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (true) {
      boolean lastChance = !process.isAlive() || System.nanoTime() - start > timeout.toNanos();
      if (condition.getAsBoolean()) {
        return;
      }
      if (lastChance) {
        throw new AssertionError("Waited in vain for " + description + " from " + this);
      }
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
  }

  /** Waits for the process to end. */
  public Outcome awaitExit() {
    await("an exit", () -> !process.isAlive());
    return new Outcome(process.exitValue(), stdout(), stderr());
  }

  /** Writes a line to standard input. */
  public void writeLine(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write to " + this, e);
    }
  }

  /** Ends standard input. */
  public void closeInput() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends a signal such as {@code INT}, {@code TERM}, {@code STOP} or {@code KILL}. */
  public void signal(String name) {
    assertThat(process.isAlive()).as("still running: %s", this).isTrue();
    Tools.run("sh", "-c", "kill -s " + name + " " + pid()).succeeded();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    try {
      Files.deleteIfExists(stdout);
      Files.deleteIfExists(stderr);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    String state = process.isAlive() ? "running" : "exit status " + process.exitValue();
    return "%s (%s)%n--- stdout%n%s%n--- stderr%n%s".formatted(command, state, stdout(), stderr());
  }

  private boolean skipToLineWith(String text) {
    List<String> lines = wholeLines();
    while (linesSeen < lines.size() && !lines.get(linesSeen).contains(text)) {
      linesSeen++;
    }
    return linesSeen < lines.size();
  }

  private List<String> wholeLines() {
    String output = stdout();
    return output.substring(0, output.lastIndexOf('\n') + 1).lines().toList();
  }

  private static String read(Path file) {
    try {
      // Not Files.readString, which refuses a character that is only half written.
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
