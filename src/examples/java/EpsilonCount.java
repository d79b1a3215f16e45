import dev.tickmark.counter.Counter;
import dev.tickmark.counter.Event;
import dev.tickmark.counter.EventSet;
import dev.tickmark.counter.Library;
import dev.tickmark.counter.Recorder;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * A library that counts an event of its own, and a program that reads the count by name. The
 * library draws random numbers, and counts those that fall close to zero.
 */
@SuppressWarnings("DefaultPackage")
public final class EpsilonCount {
  private static final String EVENT = "sde:::Lib_With_CC::epsilon_count";

  private EpsilonCount() {}

  /** The library's events. Provided as a service, it lets {@code tickmark events} list them. */
  public static final class Events implements Library.Provider {
    static final Library LIBRARY = Library.named("Lib_With_CC");
    static final Counter EPSILON_COUNT = LIBRARY.counter("epsilon_count");
    static final Recorder MAGNITUDES = LIBRARY.recorder("magnitudes");

    @Override
    public void declareEvents() {
      LIBRARY
          .describe("epsilon_count", "Draws that fell within epsilon of zero")
          .describe("magnitudes", "The magnitudes of sampled draws, modulo 123456");
    }
  }

  /** The library. */
  static final class Generator {
    private static final int EPSILON = 214_748;

    private final int[] words = {42, 420, 42_000, 424_242};

    void work(int draws) {
      for (int i = 0; i < draws; i++) {
        if (Math.abs((long) draw()) <= EPSILON) {
          Events.EPSILON_COUNT.increment();
        }
      }
    }

    void sample(int draws) {
      for (int i = 0; i < draws; i++) {
        Events.MAGNITUDES.record(Math.abs((long) draw()) % 123_456);
      }
    }

    int draw() {
      words[0] = step(words[0], 6, 13, 1, 18);
      words[1] = step(words[1], 2, 27, 3, 2);
      words[2] = step(words[2], 13, 21, 4, 7);
      words[3] = step(words[3], 3, 12, 7, 13);
      words[0]++;
      return words[0] ^ words[1] ^ words[2] ^ words[3];
    }

    private static int step(int z, int q, int r, int k, int s) {
      return ((z & (-1 << k)) << s) ^ (((z << q) ^ z) >>> r);
    }
  }

  public static void main(String[] arguments) throws InterruptedException {
    System.out.println("first draw: " + new Generator().draw());
    countWork();
    countWithThreshold();
    summarise();
  }

  private static void countWork() {
    Generator generator = new Generator();
    System.out.print("work:");
    try (EventSet events = EventSet.of(EVENT)) {
      for (int round = 0; round < 10; round++) {
        events.start();
        generator.work(100_000);
        System.out.print(" " + events.stop().get(EVENT));
      }
    }
    System.out.println();
  }

  private static void countWithThreshold() throws InterruptedException {
    Generator generator = new Generator();
    Semaphore calls = new Semaphore(0);
    Events.EPSILON_COUNT.reset();
    Event.Subscription threshold = Event.onThreshold(EVENT, 10, value -> calls.release());
    System.out.print("work and more work:");
    try (threshold;
        EventSet events = EventSet.of(EVENT)) {
      for (int round = 0; round < 8; round++) {
        events.start();
        generator.work(round % 2 == 0 ? 100_000 : 500_000);
        System.out.print(" " + events.stop().get(EVENT));
      }
    }
    // The handler runs on another thread, and may be a moment behind.
    int fired = 0;
    while (calls.tryAcquire(1, TimeUnit.SECONDS)) {
      fired++;
    }
    System.out.println("\nthreshold fired: " + fired);
  }

  private static void summarise() {
    new Generator().sample(10);
    System.out.print("magnitudes:");
    for (String part : new String[] {"MIN", "Q1", "MED", "Q3", "MAX"}) {
      String name = "Lib_With_CC::magnitudes:" + part;
      try (EventSet events = EventSet.of(name).start()) {
        System.out.print(" " + part + " " + events.read().get(name));
      }
    }
    System.out.println();
  }
}
