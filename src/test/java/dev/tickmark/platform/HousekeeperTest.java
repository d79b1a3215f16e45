package dev.tickmark.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class HousekeeperTest {
  private final Housekeeper housekeeper = new Housekeeper(Duration.ZERO);
  private final BlockingQueue<Thread> runs = new LinkedBlockingQueue<>();

  @Test
  void theThreadEndsWhenIdleAndTheNextUseStartsAnother() throws InterruptedException {
    housekeeper.add(() -> runs.add(Thread.currentThread()));
    Thread first = runs.take();
    first.join();
    runs.clear();

    housekeeper.want();
    assertThat(runs.take()).isNotSameAs(first);
  }

  @Test
  void theThreadStaysWhileWantedThoughAChoreThrows() throws InterruptedException {
    var rounds = new CountDownLatch(4);
    housekeeper.add(
        () -> {
          runs.add(Thread.currentThread());
          if (rounds.getCount() > 0) {
            housekeeper.want();
          }
          rounds.countDown();
          throw new IllegalStateException("thrown on purpose");
        });
    rounds.await();

    assertThat(runs).containsOnly(runs.element());
  }

  @Test
  void aBackgroundThreadIsADaemonThatInheritsNoThreadLocal() throws InterruptedException {
    var local = new InheritableThreadLocal<String>();
    var seen = new AtomicReference<>("not run");
    local.set("the application's");
    Thread thread = new BackgroundThread("test", () -> seen.set(local.get()));
    local.remove();
    thread.start();
    thread.join();

    assertThat(seen).hasNullValue();
    assertThat(thread.isDaemon()).isTrue();
  }
}
