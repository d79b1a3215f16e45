package dev.tickmark.trace.buffer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one draining of the rings found, as a recording stores it. It needs no other chunk. */
public final class Chunk {
  /** In the place of an event's kind: a thread's calls follow. */
  public static final int CALLS = 7;

  /** In the place of an event's kind: a chunk begins, and words and places are numbered anew. */
  public static final int BEGIN = 8;

  private static final int MAX_NAME_CHARS = 2048;

  final byte[] bytes;
  final BitSet regions;
  final long events;
  final long dropped;
  final long madeAtNanos = System.nanoTime();

  private Chunk(Builder builder) {
    bytes = Arrays.copyOf(builder.bytes, builder.size);
    regions = (BitSet) builder.regions.clone();
    events = builder.events;
    dropped = builder.dropped;
  }

  /** Returns about what it holds on the heap. */
  long heapBytes() {
    return 128L + bytes.length + regions.size() / Byte.SIZE;
  }

  /** Builds one chunk after another, in the same array. */
  static final class Builder {
    private final BitSet regions = new BitSet();
    private final Map<String, Integer> words = new HashMap<>();
    private final IdentityHashMap<Place, Integer> places = new IdentityHashMap<>();
    private byte[] bytes = new byte[1024];
    private int size;
    private long events;
    private long dropped;
    private long lastStart;
    private int lastTag = -1;

    Builder() {
      number(BEGIN);
    }

    void dropped(long count) {
      dropped += count;
    }

    /** Must be followed by exactly so many calls. */
    void beginCalls(Place thread, int count) {
      number(CALLS);
      place(thread);
      number(count);
      events += count;
    }

    void call(long start, long ticks, int tag) {
      makeRoom(3 * Varints.MAX_BYTES);
      int at = Varints.put(bytes, size, zigzag(start - lastStart));
      size = Varints.put(bytes, Varints.put(bytes, at, ticks), tag);
      lastStart = start;
      if (tag != lastTag) {
        lastTag = tag;
        regions.set(tag >>> CallRing.FLAG_BITS);
      }
    }

    void event(TraceEvent event) {
      number(event.kind());
      place(event.place());
      word(event.name());
      number(zigzag(event.start() - lastStart));
      number(Math.max(0, event.end() - event.start()));
      number(event.order());
      number(event.value());
      lastStart = event.start();
      events++;
      if (event.kind() == TraceEvent.CALL) {
        regions.set((int) event.value() >>> CallRing.FLAG_BITS);
      }
    }

    /** Returns the chunk, or null if nothing has happened, and begins the next. */
    @Nullable Chunk finish() {
      if (events + dropped == 0) {
        return null;
      }
      Chunk chunk = new Chunk(this);
      discard();
      return chunk;
    }

    /** Begins the next chunk, and returns how many events go with this one. */
    long discard() {
      long lost = events + dropped;
      regions.clear();
      words.clear();
      places.clear();
      size = 0;
      events = 0;
      dropped = 0;
      lastStart = 0;
      lastTag = -1;
      number(BEGIN);
      return lost;
    }

    /** Writes 0 for the root, 1 and then a new place's description, or 2 more than its number. */
    private void place(@Nullable Place place) {
      Integer known = places.get(place);
      number(place == null ? 0 : known == null ? 1 : 2 + known);
      if (place != null && known == null) {
        place(place.parent());
        word(place.type());
        word(place.name());
        number(place.threadId());
        number(place.ownClock() ? 1 : 0);
        places.put(place, places.size());
      }
    }

    /** Writes 0 and then a new word's text, or 1 more than its number. */
    private void word(@Nullable String word) {
      String text = String.valueOf(word);
      Integer known = words.putIfAbsent(text, words.size());
      number(known == null ? 0 : 1 + known);
      if (known == null) {
        byte[] utf8 = text.substring(0, Math.min(text.length(), MAX_NAME_CHARS)).getBytes(UTF_8);
        number(utf8.length);
        makeRoom(utf8.length);
        System.arraycopy(utf8, 0, bytes, size, utf8.length);
        size += utf8.length;
      }
    }

    private void number(long value) {
      makeRoom(Varints.MAX_BYTES);
      size = Varints.put(bytes, size, value);
    }

    private void makeRoom(int more) {
      if (size + more > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * size + more);
      }
    }

    private static long zigzag(long value) {
      return value << 1 ^ value >> 63;
    }
  }
}
