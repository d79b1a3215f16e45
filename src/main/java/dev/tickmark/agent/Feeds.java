package dev.tickmark.agent;

import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.read.RecordingReader;
import dev.tickmark.recording.write.Feed;
import dev.tickmark.trace.Tracing;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One session's {@link Feed} from each of the application's copies of the library. */
final class Feeds implements Consumer<Module>, AutoCloseable {
  private static final String NAME = "The application's copy of Tickmark";

  private final LibraryCopies libraries;
  private final Tracing tracing;

  /** Each feed is held by its own class, as a value, and so pins no loader. */
  private final ClassValue<Object> feeds =
      new ClassValue<>() {
        @Override
        protected Object computeValue(Class<?> feed) {
          try {
            return feed.getMethod("open", String.class).invoke(null, tracing.name());
          } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
          }
        }
      };

  private boolean closed;

  /** Starts to follow the calls that end from now on, in present copies and in later ones. */
  Feeds(LibraryCopies libraries, Tracing tracing) {
    this.libraries = libraries;
    this.tracing = tracing;
    var unusedEarlierCalls = read();
    if (tracing != Tracing.OFF) {
      libraries.listen(this);
    }
  }

  /** Opens a new copy's feed at once, because its trace begins then. */
  @Override
  public void accept(Module copy) {
    var unusedIsNowOpen = feedIfAny(copy);
  }

  /** Returns each copy's calls since the last time. */
  List<Interval> read() {
    List<Interval> intervals = new ArrayList<>();
    for (Module copy : libraries.modules()) {
      try {
        if (feed(copy) instanceof Supplier<?> frames) {
          intervals.add(RecordingReader.only((byte[]) frames.get(), NAME));
        }
      } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError e) {
        String text = NAME + " cannot be read, so its regions are left out: " + e;
        intervals.add(Interval.of(List.of(new Notice(Notice.Severity.LOSS, text))));
      }
    }
    return intervals;
  }

  boolean isEmpty() {
    return libraries.modules().isEmpty();
  }

  boolean drainTrace() {
    boolean filling = false;
    for (Module copy : libraries.modules()) {
      filling |= feedIfAny(copy) instanceof BooleanSupplier drain && drain.getAsBoolean();
    }
    return filling;
  }

  void writeRecent() {
    for (Module copy : libraries.modules()) {
      if (feedIfAny(copy) instanceof Runnable writeRecent) {
        writeRecent.run();
      }
    }
  }

  @Override
  public synchronized void close() {
    libraries.stopListening(this);
    for (Module copy : libraries.modules()) {
      if (feedIfAny(copy) instanceof Closeable feed) {
        feeds.remove(feed.getClass());
        try {
          feed.close();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    closed = true;
  }

  private synchronized @Nullable Object feed(Module copy) throws ClassNotFoundException {
    return closed ? null : feeds.get(libraries.open(copy, Feed.class));
  }

  /** What is wrong with a copy is told when it is read. */
  private @Nullable Object feedIfAny(Module copy) {
    try {
      return feed(copy);
    } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
      return null;
    }
  }
}
