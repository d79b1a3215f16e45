package dev.tickmark.region;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * A reader meets a cell's owner in mid-write. Each duration is a bit, so a total names its calls.
 */
@JCStressTest
@Outcome(
    id = {
      "1 1 2 2 2, 3 3 7 1 4",
      "2 2 3 1 2, 3 3 7 1 4",
      "2 2 6 2 4, 3 3 7 1 4",
      "3 3 7 1 4, 3 3 7 1 4"
    },
    expect = ACCEPTABLE,
    desc = "Whole calls only, and all of them in the end")
@Outcome(expect = FORBIDDEN, desc = "A call was torn, or an extreme was lost")
@State
public class ReadDuringWritesStress {
  private final Subject region = new Subject();
  private final Cell cell = region.own();

  public ReadDuringWritesStress() {
    region.add(cell, 2);
  }

  @Actor
  public void writer() {
    region.add(cell, 1);
    region.add(cell, 4);
  }

  @Actor
  public void reader(LL_Result result) {
    result.r1 = region.read();
  }

  @Arbiter
  public void afterwards(LL_Result result) {
    result.r2 = region.read();
  }
}
