package dev.tickmark.export.trace;

import dev.tickmark.platform.FileAccess;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Sorts any number of marks in bounded memory, through sorted runs in a temporary file. */
final class Sorter implements Closeable {
  private static final int RUN_MARKS = 1 << 18;
  private static final int BUFFER_BYTES = Mark.BYTES << 9;

  /** Takes marks in order. */
  interface Action {
    void accept(Mark mark) throws IOException;
  }

  private final Comparator<Mark> order;
  private final int runMarks;
  private final List<Mark> pending = new ArrayList<>();
  private final List<Long> runEnds = new ArrayList<>();
  private @Nullable FileChannel file;

  Sorter(Comparator<Mark> order) {
    this(order, RUN_MARKS);
  }

  Sorter(Comparator<Mark> order, int runMarks) {
    this.order = order;
    this.runMarks = runMarks;
  }

  void add(Mark mark) throws IOException {
    pending.add(mark);
    if (pending.size() == runMarks) {
      spill();
    }
  }

  boolean isEmpty() {
    return pending.isEmpty() && file == null;
  }

  /** Shows all marks so far to an action; equal ones in the order in which they came. */
  void forEach(Action action) throws IOException {
    if (file == null) {
      pending.sort(order);
      for (Mark mark : pending) {
        action.accept(mark);
      }
      return;
    }
    spill();
    PriorityQueue<Run> runs = new PriorityQueue<>();
    long start = 0;
    for (long end : runEnds) {
      runs.add(new Run(file, start, end));
      start = end;
    }
    for (Run run; (run = runs.poll()) != null; ) {
      // Runs overlap little in time, so one usually stays ahead for long.
      boolean more;
      do {
        action.accept(run.head);
        more = run.advance();
      } while (more && (runs.isEmpty() || run.compareTo(runs.element()) < 0));
      if (more) {
        runs.add(run);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  private void spill() throws IOException {
    if (pending.isEmpty()) {
      return;
    }
    pending.sort(order);
    ByteBuffer bytes = ByteBuffer.allocate(pending.size() * Mark.BYTES);
    pending.forEach(mark -> mark.write(bytes));
    pending.clear();
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("tickmark", ".sort"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      for (bytes.flip(); bytes.hasRemaining(); ) {
        file.write(bytes);
      }
      runEnds.add(file.position());
    } catch (IOException e) {
      throw new IOException(
          "cannot sort the trace in "
              + System.getProperty("java.io.tmpdir")
              + ": "
              + FileAccess.explain(e)
              + "; name another folder with -Djava.io.tmpdir, or export a shorter window",
          e);
    }
  }

  private final class Run implements Comparable<Run> {
    private final FileChannel channel;
    private final long end;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
    private long position;
    Mark head;

    Run(FileChannel channel, long start, long end) throws IOException {
      this.channel = channel;
      this.end = end;
      position = start;
      head = next();
    }

    boolean advance() throws IOException {
      if (position == end && !buffer.hasRemaining()) {
        return false;
      }
      head = next();
      return true;
    }

    private Mark next() throws IOException {
      if (!buffer.hasRemaining()) {
        buffer.clear().limit((int) Math.min(BUFFER_BYTES, end - position));
        while (buffer.hasRemaining()) {
          if (channel.read(buffer, position + buffer.position()) < 0) {
            throw new EOFException("the temporary file of the trace was cut short");
          }
        }
        position += buffer.flip().limit();
      }
      return Mark.read(buffer);
    }

    @Override
    public int compareTo(Run other) {
      int byMark = order.compare(head, other.head);
      return byMark != 0 ? byMark : Long.compare(end, other.end);
    }
  }
}
