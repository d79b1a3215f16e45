package dev.tickmark.perthread;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Threads enter one slot of a table and end, while others enter it and it is swept. */
@JCStressTest
@Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Each thread had one state, retired once")
@Outcome(expect = FORBIDDEN, desc = "A state was lost, or retired early or twice")
@State
public class ThreadTableStress {
  private static final ThreadTable<CountedState> TABLE =
      new ThreadTable<>() {
        @Override
        protected CountedState create(boolean retirable) {
          return new CountedState();
        }
      };

  private static final class CountedState extends ThreadState {
    int retirements;

    @Override
    protected void retire() {
      retirements++;
    }
  }

  private static final class Tenant extends Thread {
    CountedState held;
    boolean kept;

    @Override
    @SuppressWarnings("deprecation") // since Java 19
    public long getId() {
      return 7;
    }

    @Override
    public void run() {
      held = TABLE.current();
      TABLE.run();
      kept = TABLE.current() == held && held.retirements == 0;
    }

    void runToItsEnd() {
      start();
      try {
        join();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }

    int verdict() {
      return kept ? held.retirements : -1;
    }
  }

  private final Tenant one = new Tenant();
  private final Tenant other = new Tenant();

  @Actor
  public void first() {
    one.runToItsEnd();
  }

  @Actor
  public void second() {
    other.runToItsEnd();
  }

  @Arbiter
  public void afterwards(II_Result result) {
    // A sweep may miss a head that another thread has just replaced; the next one does not.
    TABLE.run();
    TABLE.run();
    result.r1 = one.verdict();
    result.r2 = other.verdict();
  }
}
