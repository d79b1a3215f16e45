package dev.tickmark.cli;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tickmark.agent.OptionText;
import dev.tickmark.agent.Request;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.read.RecordingReader;
import java.io.IOException;
import java.net.SocketException;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A command's connection to the agent in a running JVM. The probes last as long as it does. */
final class Link implements AutoCloseable {
  /** How long the agent has to send its last interval and take its probes out. */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final SocketChannel channel;
  private final RecordingReader reader;
  private final Header header;
  private final Interval first;
  private final boolean over;
  private volatile boolean gaveUp;

  private Link(SocketChannel channel, long pid, Request request) throws IOException {
    this.channel = channel;
    Channels.newOutputStream(channel).write(request.encode().array());
    reader = new RecordingReader(Channels.newInputStream(channel), "process " + pid);
    Interval answer = reader.next();

    if (answer == null) {
      throw new IOException("process " + pid + " ended before its agent had answered");
    }
    first = answer;
    header = reader.header();
    over = reader.ended();
  }

  /** Connects, attaching first if need be, and returns once the agent has placed its probes. */
  static Link open(long pid, OptionText options, Request.Kind kind)
      throws IOException, InterruptedException {
    SocketChannel channel = new Target(pid).connect();
    try {
      return new Link(channel, pid, Request.of(kind, options));
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  Header header() {
    return header;
  }

  /** Returns the agent's answer, which says what matched. */
  Interval first() {
    return first;
  }

  /** Returns whether the answer is all that there is: a refusal, or a dry run's list. */
  boolean isOver() {
    return over;
  }

  /** Waits for the next interval. Returns null once the probes are out or the JVM is gone. */
  @Nullable Interval next() throws IOException {
    try {
      return reader.next();
    } catch (ClosedChannelException | SocketException e) {
      return null;
    }
  }

  /** Returns whether the recording is complete if nothing follows the last interval. */
  boolean ended() {
    return reader.ended();
  }

  List<Notice> losses() {
    List<Notice> losses = new ArrayList<>(reader.losses());
    if (gaveUp && !reader.ended()) {
      losses.add(
          new Notice(
              Notice.Severity.LOSS,
              "The JVM has not answered for " + PATIENCE.toSeconds() + " s; it may be stopped"));
    }
    return losses;
  }

  /** Has {@link #finish} called after this long, if it is not null. */
  void finishAfter(@Nullable Duration delay) {
    if (delay != null) {
      later(delay, this::finish);
    }
  }

  /** Asks for the last interval. Any thread may call this. */
  void finish() {
    try {
      channel.shutdownOutput();
      later(
          PATIENCE,
          () -> {
            gaveUp = true;
            close();
          });
    } catch (IOException e) {
      close();
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // It is closed all the same.
    }
  }

  private static void later(Duration delay, Runnable action) {
    CompletableFuture.delayedExecutor(delay.toNanos(), NANOSECONDS, Runnable::run).execute(action);
  }
}
