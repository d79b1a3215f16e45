package dev.tickmark.perthread;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class ThreadTableTest {
  private static final class CountedState extends ThreadState {
    int retirements;

    @Override
    protected void retire() {
      retirements++;
    }
  }

  private final ThreadTable<CountedState> table =
      new ThreadTable<>() {
        @Override
        protected CountedState create(boolean retirable) {
          return new CountedState();
        }
      };

  /** Takes a state, and takes it again when told to end. All of these fall in one slot. */
  private final class Tenant extends Thread {
    final CompletableFuture<CountedState> first = new CompletableFuture<>();
    final CompletableFuture<CountedState> last = new CompletableFuture<>();
    final Semaphore mayEnd = new Semaphore(0);

    @Override
    @SuppressWarnings("deprecation") // since Java 19
    public long getId() {
      return 7;
    }

    @Override
    public void run() {
      first.complete(table.current());
      mayEnd.acquireUninterruptibly();
      last.complete(table.current());
    }
  }

  @Test
  void aLiveThreadKeepsItsStateThroughASweep() {
    CountedState state = table.current();
    table.run();

    assertThat(table.current()).isSameAs(state);
    assertThat(state.isCurrent()).isTrue();
    assertThat(state.retirements).isZero();
  }

  @Test
  void threadsInOneSlotKeepTheirOwnStatesAndRetireOnceInAnyOrder() throws InterruptedException {
    List<Tenant> tenants = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      var tenant = new Tenant();
      tenant.setDaemon(true);
      tenant.start();
      assertThat(tenant.first.join().isCurrent()).isFalse();
      tenants.add(tenant);
    }
    for (int ending : new int[] {2, 4, 0, 3, 1}) {
      Tenant tenant = tenants.get(ending);
      assertThat(tenant.first.join().retirements).isZero();
      tenant.mayEnd.release();
      tenant.join();
      table.run();
      assertThat(tenant.last.join()).isSameAs(tenant.first.join());
    }
    assertThat(tenants).extracting(tenant -> tenant.first.join().retirements).containsOnly(1);
  }
}
