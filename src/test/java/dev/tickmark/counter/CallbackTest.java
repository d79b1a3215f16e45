package dev.tickmark.counter;

import static dev.tickmark.counter.Readings.await;
import static dev.tickmark.counter.Readings.valueNamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CallbackTest {
  private final String lib = Readings.freshName();
  private final Library library = Library.named(lib);
  private final CompletableFuture<Long> gate = new CompletableFuture<>();
  private final List<Long> seen = new CopyOnWriteArrayList<>();

  @AfterEach
  void letGo() {
    gate.complete(0L);
    library.setEnabled(false);
  }

  @Test
  void aCallbackThatThrowsIsUnavailableAlone() {
    library
        .registerLong(
            "bad",
            Mode.INSTANT,
            () -> {
              throw new StackOverflowError("deep");
            })
        .registerLong("good", Mode.INSTANT, () -> 7)
        .group("both", Library.Aggregate.SUM, "bad", "good");
    Map<String, Reading> readings =
        EventSet.of(lib + "::bad", lib + "::good", lib + "::both").start().read();
    assertThat(Readings.values(readings)).containsExactly(null, 7L, null);
    assertThat(readings.get(lib + "::bad").unavailableReason())
        .contains("StackOverflowError: deep");
  }

  @Test
  void aCallbackThatHangsIsCalledOnceAndRecovers() {
    AtomicInteger calls = new AtomicInteger();
    library.registerLong("good", Mode.INSTANT, () -> 7);
    library.registerLong(
        "stuck",
        Mode.INSTANT,
        () -> {
          calls.incrementAndGet();
          return gate.join();
        });
    for (int i = 0; i < 20; i++) {
      assertThat(valueNamed(lib + "::stuck")).isNull();
    }
    assertThat(valueNamed(lib + "::good")).isEqualTo(7L);
    assertThat(calls).hasValue(1);
    gate.complete(3L);
    await("the callback's value", () -> Long.valueOf(3).equals(valueNamed(lib + "::stuck")));
  }

  @Test
  void aChangeIsUnavailableIfItsStartWas() {
    library.registerLong("n", Mode.DELTA, () -> Objects.requireNonNull(gate.getNow(null)));
    EventSet set = EventSet.of(lib + "::n").start();
    gate.complete(50L);
    assertThat(set.read().get(lib + "::n").unavailableReason()).startsWith("at the start");
  }

  @Test
  void aSetterThatHangsFailsOnlyTheWrite() {
    library.registerLong("n", Mode.INSTANT, () -> 1, value -> gate.join());
    assertThatThrownBy(() -> EventSet.of().write(lib + "::n", 2))
        .hasMessageContaining("did not return");
  }

  @Test
  void aReaderKeepsItsInterrupt() {
    library.registerLong("n", Mode.INSTANT, () -> 7);
    Thread.currentThread().interrupt();
    Number value = valueNamed(lib + "::n");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(value).isEqualTo(7L);
  }

  @Test
  void aThresholdFiresOnPassingEachMultipleAndOnceForAJump() {
    Counter counter = library.counter("n");
    Event.Subscription threshold = Event.onThreshold("sde:::" + counter.name(), 10, seen::add);
    IntStream.range(0, 35).forEach(i -> counter.increment());
    counter.add(100);
    counter.add(-20);
    counter.add(20);
    counter.reset();
    counter.add(12);
    threshold.close();
    counter.add(100);
    await("five calls", () -> seen.size() >= 5);
    assertThat(seen).containsExactly(11L, 21L, 31L, 135L, 12L);
    assertThat(counter.value()).isEqualTo(112);
  }

  @Test
  void aHandlerThatHangsOrThrowsHarmsNeitherTheCountNorOtherHandlers() {
    Counter counter = library.counter("n");
    AtomicInteger throwing = new AtomicInteger();
    List<Event.Subscription> thresholds =
        List.of(
            Event.onThreshold(counter.name(), 1, value -> gate.join()),
            Event.onThreshold(
                counter.name(),
                1000,
                value -> {
                  throwing.incrementAndGet();
                  throw new IllegalStateException();
                }),
            Event.onThreshold(counter.name(), 50_000, seen::add));
    IntStream.range(0, 100_001).forEach(i -> counter.increment());
    await("the other handlers", () -> seen.size() == 2 && throwing.get() == 100);
    thresholds.forEach(Event.Subscription::close);
    assertThat(seen).containsExactly(50_001L, 100_001L);
    assertThat(counter.value()).isEqualTo(100_001);
  }

  @Test
  void aRegisteredValueIsPolledForItsThreshold() {
    AtomicLong variable = new AtomicLong(15);
    library.registerLong("n", Mode.DELTA, variable::get);
    Event.Subscription threshold = Event.onThreshold(lib + "::n", 10, seen::add);
    variable.set(47);
    await("a call", () -> !seen.isEmpty());
    threshold.close();
    assertThat(seen).containsExactly(47L);
  }

  @Test
  void aThresholdNeedsAnEventAndAPositiveStep() {
    assertThatThrownBy(() -> Event.onThreshold(lib + "::none", 1, seen::add))
        .hasMessageContaining("no event has this name");
    assertThatThrownBy(() -> Event.onThreshold(library.counter("n").name(), 0, seen::add))
        .hasMessageContaining("must be positive");
  }
}
