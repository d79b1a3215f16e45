package dev.tickmark.agent.budget;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RationingTest {
  private static final Costs COSTS = new Costs(20);
  private static final double BUDGET = 0.05;
  private static final double SECOND = 1e9;

  private final Rationing rationing = new Rationing();

  @Test
  void whatFitsTheBudgetIsNeverSampled() {
    Random random = new Random(1);
    for (int tick = 0; tick < 2000; tick++) {
      List<Load> loads =
          List.of(load(random.nextInt(300_000), 10), load(random.nextInt(300_000), 10));
      loads.get(0).extraNanos = random.nextDouble();

      assertThat(rationing.decide(loads, COSTS, BUDGET, SECOND)).isEmpty();
      assertThat(loads).map(load -> load.shift).containsOnly(0);
    }
  }

  @Test
  void onlyTheHottestIsSampledAndTheCostThenFits() {
    Load hot = load(4_000_000, 10);
    Load warm = load(20_000, 10);
    Load measured = load(10, 10);
    measured.extraNanos = 2000;

    assertThat(rationing.decide(List.of(warm, hot, measured), COSTS, BUDGET, SECOND)).isEmpty();

    assertThat(List.of(hot.shift, warm.shift, measured.shift)).containsExactly(3, 0, 0);
  }

  @Test
  void probesGoOnlyWhenCountingStaysTooDearAndCheapMethodsKeepTheirs() {
    Load hot = load(100_000_000, 1);
    Load slow = load(100_000, 9000);

    List<List<Load>> removed =
        Stream.generate(
                () -> List.copyOf(rationing.decide(List.of(slow, hot), COSTS, BUDGET, SECOND)))
            .limit(4)
            .toList();

    assertThat(removed).containsExactly(List.of(), List.of(), List.of(), List.of(hot));
    assertThat(slow.shift).isZero();
  }

  private static Load load(long calls, long nanosEach) {
    Load load = new Load(0, "");
    load.advanceTo(calls, calls, calls * nanosEach);
    return load;
  }
}
