package dev.tickmark.region;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Two threads without cells of their own race to create, and then to claim, shared ones. */
@JCStressTest
@Outcome(id = "4 4 100 10 40", expect = ACCEPTABLE, desc = "Every call is counted")
@Outcome(expect = FORBIDDEN, desc = "A call was lost or torn")
@State
public class SharedCellsStress {
  private final Subject region = new Subject();

  @Actor
  public void first() {
    region.addShared(10);
    region.addShared(30);
  }

  @Actor
  public void second() {
    region.addShared(20);
    region.addShared(40);
  }

  @Arbiter
  public void afterwards(L_Result result) {
    result.r1 = region.read();
  }
}
