package dev.tickmark.export.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.tickmark.export.Run;
import dev.tickmark.export.Slices;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.recording.table.View;
import dev.tickmark.region.Stats;
import dev.tickmark.testing.Recordings;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
  private static final List<Gate> GATE = List.of(Gate.parse("p99>+10%"));
  private static final int TRIALS = 200;

  private final Random random = new Random(1);

  /** In the noisy runs, each second's speed wanders by a few percent, and remembers the last's. */
  @ParameterizedTest
  @CsvSource({"1, 30, 1000, 0", "1, 30, 1000, 0.03", "10, 20, 300, 0", "1, 6, 100, 0.03"})
  void equalRunsRaiseAFalseAlarmInAtMostOneInTwenty(
      int regions, int seconds, int calls, double wander) {
    long alarms =
        trials(
                () ->
                    compare(
                        run(regions, seconds, calls, wander, 1),
                        run(regions, seconds, calls, wander, 1)))
            .filter(
                comparison ->
                    !comparison.failures().isEmpty()
                        || comparison.regions().get(0).verdict().compareTo(Verdict.BETTER) <= 0)
            .count();

    assertThat(alarms).isLessThanOrEqualTo(TRIALS / 20);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.03})
  void aFifthSlowerIsCaughtInNineteenOfTwenty(double wander) {
    long caught =
        trials(() -> compare(run(1, 30, 1000, wander, 1), run(1, 30, 1000, wander, 1.2)))
            .filter(
                comparison ->
                    comparison.failures().size() == 1
                        && comparison.regions().get(0).verdict() == Verdict.WORSE)
            .count();

    assertThat(caught).isGreaterThanOrEqualTo(TRIALS - TRIALS / 20);
  }

  @Test
  void eachVerdictIsReached() {
    Run base = run(1, 30, 1000, 0, 1);

    assertThat(verdict(base, run(1, 30, 1000, 0, 1))).isEqualTo(Verdict.SAME);
    assertThat(verdict(base, run(1, 30, 1000, 0, 0.8))).isEqualTo(Verdict.BETTER);
    assertThat(verdict(base, run(1, 8, 1000, 0.5, 1))).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void tooFewCallsAreSaidToBeAndJudgeNoGate() {
    Comparison comparison = compare(run(2, 30, 5, 0, 1), run(1, 30, 5, 0, 1));

    assertThat(DiffReport.text(comparison))
        .contains("r0 [too few calls for p99]", "r1 [only in the base]");
    assertThat(comparison.canJudge(GATE.get(0))).isFalse();
  }

  @Test
  void aSlowdownThatLeavesFewCallsStillFails() {
    assertThat(compare(run(1, 30, 1000, 0, 1), run(1, 30, 1, 0, 76)).failures())
        .singleElement()
        .asString()
        .contains("on few calls");
  }

  @ParameterizedTest
  @ValueSource(ints = {15, 31})
  void oneOutlierFailsNoGateButIsPointedOut(int second) {
    Run next = run(1, 30, 1000, 0, 1);
    Interval outlier = Recordings.second(second, Stats.of("r0", 3_000_000_000L));
    next.summary().add(outlier);
    next.slices().add(outlier);

    Comparison comparison =
        Comparison.of(run(1, 30, 1000, 0, 1), next, View.ALL, List.of(Gate.parse("mean>+10%")));

    assertThat(comparison.failures()).isEmpty();
    assertThat(DiffReport.text(comparison)).contains("could be noise", "\ninconclusive");
  }

  @Test
  void aGateMayBeADuration() {
    Run base = run(1, 30, 1000, 0, 1);
    Run slower = run(1, 30, 1000, 0, 2);

    Comparison comparison =
        Comparison.of(
            base, slower, View.ALL, List.of(Gate.parse("p50>+90us"), Gate.parse("P50 > 0.2 ms")));

    assertThat(comparison.failures()).singleElement().asString().startsWith("p50>+90us in r0: ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p99",
        "p99>",
        "p99>10",
        "p99<+10%",
        "p99>-10%",
        "max>+10%",
        "p99>1.2.3%",
        "p99>1e3%",
        "p99>5 parsecs"
      })
  void aBadConditionIsRefused(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Gate.parse(text))
        .withMessageMatching(".*(such as|use) .*");
  }

  /** The values are those of any table of the distribution. */
  @ParameterizedTest
  @CsvSource({
    "1, 0.05, 12.706",
    "2, 0.05, 4.303",
    "5, 0.01, 4.032",
    "10, 0.05, 2.228",
    "30, 0.001, 3.646"
  })
  void criticalValuesAreStudents(int degrees, double probability, double critical) {
    assertThat(StudentT.critical(degrees, probability)).isCloseTo(critical, within(0.001));
  }

  private static Stream<Comparison> trials(Supplier<Comparison> trial) {
    return Stream.generate(trial).limit(TRIALS);
  }

  private static Comparison compare(Run base, Run next) {
    return Comparison.of(base, next, View.ALL, GATE);
  }

  private static Verdict verdict(Run base, Run next) {
    return compare(base, next).regions().get(0).verdict();
  }

  private Run run(int regions, int seconds, int calls, double wander, double factor) {
    Run run = new Run(List.of(), new Summary(), new Slices(Comparison.SLICES));
    double drift = wander * random.nextGaussian();
    for (int second = 1; second <= seconds; second++) {
      drift = 0.3 * drift + wander * random.nextGaussian();
      double median = 100_000 * factor * Math.exp(drift);
      Interval interval =
          Recordings.second(
              second,
              IntStream.range(0, regions)
                  .mapToObj(i -> Stats.logNormal("r" + i, calls, median, random))
                  .toList(),
              List.of());
      run.summary().add(interval);
      run.slices().add(interval);
    }
    return run;
  }
}
