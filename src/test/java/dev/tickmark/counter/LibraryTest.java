package dev.tickmark.counter;

import static dev.tickmark.counter.Readings.valueNamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickmark.counter.library.CounterReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LibraryTest {
  private final String lib = Readings.freshName();
  private final Library library = Library.named(lib);

  @Test
  void aCountIsExactAndNeverFallsWhileThreadsComeAndGo() {
    Counter counter = library.counter("n");
    CompletableFuture<Void> writers =
        CompletableFuture.runAsync(
            () -> {
              for (int round = 0; round < 50; round++) {
                Readings.onThreads(
                    4, () -> IntStream.range(0, 10_000).forEach(i -> counter.increment()));
              }
            });
    for (long last = 0; !writers.isDone(); ) {
      long now = counter.value();
      assertThat(now).isGreaterThanOrEqualTo(last);
      last = now;
    }
    writers.join();
    assertThat(counter.value()).isEqualTo(2_000_000);
    assertThat(Counter.named(lib + "::n")).isSameAs(counter);
  }

  @Test
  void countsSurviveTheGrowthOfAThreadsCells() {
    List<Counter> counters = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      counters.add(library.counter("n" + i));
      counters.forEach(Counter::increment);
    }
    for (int i = 0; i < 300; i++) {
      assertThat(counters.get(i).value()).isEqualTo(300 - i);
    }
  }

  @Test
  void aRefusedNameCountsInTheOverflowRow() {
    library.recorder("taken");
    for (String name : Arrays.asList(null, " ", "x".repeat(2049), lib + "::taken")) {
      assertThat(Counter.named(name).name()).isEqualTo("(other counters)");
    }
  }

  @Test
  void aLibraryThatIsOffStandsStill() {
    AtomicInteger calls = new AtomicInteger();
    Counter counter = library.counter("n");
    Counter others = Counter.named(lib + "x::n");
    library.registerLong("calls", Mode.DELTA, calls::incrementAndGet);
    counter.increment();

    library.setEnabled(false);
    counter.increment();
    others.increment();
    library.counter("later").increment();
    library.recorder("series").record(1);
    library.countingSet("set").insert("a");
    assertThat(library.isEnabled()).isFalse();
    assertThat(
            Stream.of("::n", "x::n", "::later", "::series:CNT", "::set", "::calls")
                .map(name -> valueNamed(lib + name)))
        .containsExactly(1L, 1L, 0L, 0L, 0L, null);
    assertThat(calls).hasValue(0);

    library.setEnabled(true);
    counter.increment();
    assertThat(counter.value()).isEqualTo(2);
  }

  @Test
  void theListHasDescriptionsAndRunsNoCallback() {
    AtomicInteger calls = new AtomicInteger();
    library.registerLong("size", Mode.INSTANT, calls::incrementAndGet).describe("size", "Entries");
    assertThat(Event.all())
        .contains(new Event(lib + "::size", Event.Origin.LIBRARY, Mode.INSTANT, "Entries", null));
    assertThat(calls).hasValue(0);
  }

  @Test
  void aRecorderGivesPapisQuantiles() {
    Recorder recorder = library.recorder("r");
    assertThat(statistics()).containsExactly(0L, null, null, null, null, null);
    LongStream.of(70, 10, 100, 40, 20, 90, 30, 60, 80, 50).forEach(recorder::record);
    assertThat(statistics()).containsExactly(10L, 10L, 30L, 60L, 80L, 100L);
    assertThat(recorder.values()).startsWith(70L, 10L, 100L).hasSize(10);
    assertThat(library.recorder("r")).isSameAs(recorder);
    recorder.reset();
    assertThat(statistics()).containsExactly(0L, null, null, null, null, null);
  }

  @Test
  void aRecorderOrdersDoublesOfBothSigns() {
    Recorder recorder = library.recorder("r");
    recorder.record(-3);
    recorder.record(-0.5);
    recorder.record(Double.NaN);
    recorder.record(2.5);
    recorder.record(1);
    assertThat(statistics()).containsExactly(4L, -3.0, -0.5, 1.0, 2.5, 2.5);
  }

  @Test
  void aFullRecorderKeepsItsCountAndExtremesAndSamplesTheRest() {
    Recorder recorder = library.recorder("r");
    LongStream.rangeClosed(1, 1_000_000).forEach(recorder::record);
    assertThat(recorder.values()).hasSize(4096);
    assertThat(statistics()).startsWith(1_000_000L, 1L).endsWith(1_000_000L);
    // The median's standard error is 7,800, so this is over seven of them.
    assertThat(statistics().get(3).longValue()).isCloseTo(500_000, within(60_000L));
  }

  @Test
  void unregisteringARecorderTakesItsParts() {
    library.recorder("r").record(1);
    library.unregister("r");
    assertThat(new CounterReader().read())
        .noneMatch(counter -> counter.name().startsWith(lib + "::"));
  }

  @Test
  void aCountingSetListsEachElementWithItsCount() {
    CountingSet set = library.countingSet("s");
    Stream.of("a", "b", "a", "c", "a").forEach(set::insert);
    assertThat(Stream.of("a", "c", "c").map(set::remove)).containsExactly(true, true, false);
    assertThat(set.counts()).isEqualTo(Map.of("a", 2L, "b", 1L));
    assertThat(valueNamed(lib + "::s")).isEqualTo(3L);
  }

  @Test
  void aFullCountingSetCountsWhatItDrops() {
    CountingSet set = library.countingSet("s");
    IntStream.range(0, 5000).forEach(set::insert);
    set.insert(0);
    set.remove(1);
    set.insert("new");
    assertThat(set.counts()).hasSize(4096).containsEntry(0, 2L).containsEntry("new", 1L);
    assertThat(set.dropped()).isEqualTo(5000 - 4096);
  }

  private List<Number> statistics() {
    return Stream.of("CNT", "MIN", "Q1", "MED", "Q3", "MAX")
        .map(part -> valueNamed(lib + "::r:" + part))
        .toList();
  }
}
