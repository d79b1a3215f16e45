package dev.tickmark.agent;

import dev.tickmark.agent.select.Selection;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.write.ChannelSink;
import dev.tickmark.recording.write.Recorder;
import dev.tickmark.recording.write.Sink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;

/** Serves one command, as {@link Request} describes. Its probes last as long as its connection. */
final class Connection {
  private static final Notice NOTHING_SELECTED =
      new Notice(
          Notice.Severity.WARNING,
          "This JVM has no regions of its own so far; choose methods to time with --methods");

  private Connection() {}

  /** Returns when the command has gone, however it went. */
  static void serve(SocketChannel channel, Sessions sessions) throws IOException {
    Request request;
    Options options;
    try {
      request = Request.read(Channels.newInputStream(channel));
      options = Options.of(OptionText.ofArguments(request.options()));
    } catch (IllegalArgumentException e) {
      refuse(channel, String.valueOf(e.getMessage()));
      return;
    }
    Sink sink = new ChannelSink(channel, Header.ofThisJvm(request.options()));
    if (request.kind() == Request.Kind.DUMP) {
      answer(sink, List.of(sessions.dump()));
      return;
    } else if (request.kind() == Request.Kind.DRY_RUN) {
      Selection selection = options.selection();
      answer(sink, selection == null ? List.of() : sessions.dryRun(selection));
      return;
    }
    try (Session session = sessions.openLive(options)) {
      boolean hopeless = options.selection() != null && session.isHopeless();
      Interval first = session.get();
      sink.write(
          session.hasNothingToShow()
              ? first.with(first.overhead(), List.of(), List.of(NOTHING_SELECTED))
              : first,
          /* last= */ hopeless);
      if (!hopeless) {
        Recorder recorder = Recorder.start(session, sink, options.interval(), null);
        try {
          channel.read(ByteBuffer.allocate(1)); // a command sends nothing more, so this is its end
        } finally {
          session.end();
          recorder.close();
        }
      }
    }
  }

  static void refuse(SocketChannel channel, String reason) throws IOException {
    Sink sink = new ChannelSink(channel, Header.ofThisJvm(""));
    answer(sink, List.of(new Notice(Notice.Severity.WARNING, reason)));
  }

  private static void answer(Sink sink, List<Notice> notices) throws IOException {
    sink.write(Interval.of(notices), /* last= */ true);
  }
}
