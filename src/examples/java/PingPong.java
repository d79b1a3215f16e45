import dev.tickmark.clock.SimulatedClock;
import dev.tickmark.recording.Recording;
import dev.tickmark.trace.Container;
import dev.tickmark.trace.ContainerType;
import dev.tickmark.trace.Tracing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Four simulated MPI ranks, on four hosts, play ping-pong in two pairs. Each rank is a thread with
 * a clock of its own, so every run gives the same trace. After {@code mvn package}:
 *
 * <pre>
 * java -cp 'target/tickmark-0.1.0.jar:target/lib/*' src/examples/java/PingPong.java ping.tmk
 * scripts/tickmark export --format paje ping.tmk | pj_dump
 * </pre>
 */
@SuppressWarnings({
  "try",
  "DefaultPackage"
}) // a recording need not be used; one file needs no package
public final class PingPong {
  private static final ContainerType HOST = ContainerType.ROOT.child("HOST");
  private static final ContainerType LINK = ContainerType.ROOT.child("LINK");
  private static final ContainerType ROUTER = ContainerType.ROOT.child("ROUTER");
  private static final ContainerType MPI = HOST.child("MPI");

  private static final int RANKS = 4;
  private static final int ROUND_TRIPS = 2;
  private static final long TICKS_PER_SECOND = 1_000_000_000;
  private static final long LATENCY_TICKS = 50_000;

  private record Message(long key, long arrivalTicks) {}

  private final List<Rank> ranks = new ArrayList<>();
  private final Phaser barrier = new Phaser(RANKS);
  private final AtomicLong lastAtBarrier = new AtomicLong();

  private PingPong() {}

  /** Takes the name of the recording to write. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    try (Recording recording = Recording.start(Path.of(arguments[0]), Tracing.ALL)) {
      new PingPong().simulate();
    }
  }

  private void simulate() throws InterruptedException {
    Container.ROOT.child(ROUTER, "router");
    for (int i = 0; i < RANKS; i++) {
      Container.ROOT.child(LINK, "link-" + i);
      ranks.add(new Rank(i, Container.ROOT.child(HOST, "host-" + i)));
    }
    List<Thread> threads = ranks.stream().map(Thread::new).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private final class Rank implements Runnable {
    private final int number;
    private final SimulatedClock clock = SimulatedClock.exact(TICKS_PER_SECOND);
    private final Container container;
    private final BlockingQueue<Message> inbox = new LinkedBlockingQueue<>();

    Rank(int number, Container host) {
      this.number = number;
      container = host.child(MPI, "rank-" + number, clock);
    }

    @Override
    public void run() {
      call("PMPI_Init", () -> {});
      for (int turn = 0; turn < 2 * ROUND_TRIPS; turn++) {
        if (turn % 2 == number % 2) {
          clock.sleep(Duration.ofMillis(1 + number)); // stands for computation
          call("PMPI_Send", this::send);
        } else {
          call("PMPI_Recv", this::receive);
        }
      }
      call("PMPI_Barrier", this::awaitAll);
      call("PMPI_Finalize", () -> {});
    }

    private void call(String name, Runnable body) {
      container.push(name);
      body.run();
      container.pop();
    }

    private void send() {
      long key = container.send("PTP");
      ranks.get(number ^ 1).inbox.add(new Message(key, clock.now() + LATENCY_TICKS));
    }

    private void receive() {
      try {
        Message message = inbox.take();
        clock.sleepUntil(message.arrivalTicks());
        container.receive(message.key());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    private void awaitAll() {
      lastAtBarrier.accumulateAndGet(clock.now(), Math::max);
      barrier.arriveAndAwaitAdvance();
      clock.sleepUntil(lastAtBarrier.get() + LATENCY_TICKS);
    }
  }
}
