package dev.tickmark.region;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The cells of ended threads are unlinked while a new thread links its own. */
@JCStressTest
@Outcome(id = "3 3 7 1 4", expect = ACCEPTABLE, desc = "Every call is counted once")
@Outcome(expect = FORBIDDEN, desc = "A cell was lost, or counted again after retiring")
@State
public class RetiringStress {
  private final Subject region = new Subject();
  private final Cell older = region.own();
  private final Cell newer = region.own();

  public RetiringStress() {
    region.add(older, 1);
    region.add(newer, 2);
  }

  @Actor
  public void sweeper() {
    region.retire(newer);
    region.retire(older);
  }

  @Actor
  public void newcomer() {
    region.add(region.own(), 4);
  }

  @Arbiter
  public void afterwards(L_Result result) {
    result.r1 = region.read();
  }
}
