package dev.tickmark.region;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Two threads meet a region at the same moment, and each takes a cell. */
@JCStressTest
@Outcome(id = "2 2 30 10 20", expect = ACCEPTABLE, desc = "Both cells are listed")
@Outcome(expect = FORBIDDEN, desc = "A cell was lost")
@State
public class OwnedCellsStress {
  private final Subject region = new Subject();

  @Actor
  public void first() {
    region.add(region.own(), 10);
  }

  @Actor
  public void second() {
    region.add(region.own(), 20);
  }

  @Arbiter
  public void afterwards(L_Result result) {
    result.r1 = region.read();
  }
}
