package dev.tickmark.counter;

import static dev.tickmark.counter.Readings.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickmark.counter.library.CounterReader;
import dev.tickmark.counter.library.CounterValue;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventSetTest {
  private final String lib = Readings.freshName();
  private final Library library = Library.named(lib);
  private final AtomicLong variable = new AtomicLong(100);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deltaAndInstantFollowPapi(boolean throughCallbacks) {
    for (Mode mode : Mode.values()) {
      if (throughCallbacks) {
        library.registerLong(mode.name(), mode, variable::get);
      } else {
        library.register(mode.name(), mode, variable);
      }
    }
    String delta = "sde:::" + lib + "::DELTA";
    String instant = lib + "::INSTANT";
    EventSet set = EventSet.of(delta, instant).start();

    variable.addAndGet(5);
    assertThat(values(set.read())).containsExactly(5L, 105L);
    assertThat(set.accumulate(Map.of(delta, Reading.of(1000L), instant, Reading.of(1000L))))
        .isEqualTo(Map.of(delta, Reading.of(1005L), instant, Reading.of(1105L)));
    assertThat(values(set.read())).containsExactly(0L, 105L);
    variable.addAndGet(3);
    assertThat(values(set.read())).containsExactly(3L, 108L);
    set.reset();
    assertThat(values(set.read())).containsExactly(0L, 108L);
    variable.addAndGet(2);
    assertThat(values(set.stop())).containsExactly(2L, 110L);
    variable.addAndGet(50);
    assertThat(values(set.read())).containsExactly(2L, 110L);
    assertThat(values(set.start().read())).containsExactly(0L, 160L);
  }

  @Test
  void doublesAccumulateAsDoubles() {
    library.registerDouble("joules", Mode.DELTA, () -> variable.get() / 4.0);
    EventSet set = EventSet.of(lib + "::joules").start();
    variable.addAndGet(1);
    Map<String, Reading> totals = set.accumulate(Map.of());
    variable.addAndGet(2);
    assertThat(values(set.accumulate(totals))).containsExactly(0.75);
  }

  @Test
  void neitherAnotherReaderNorTheLibrarysResetDisturbsAReader() {
    Counter counter = library.counter("n");
    EventSet first = EventSet.of(counter.name()).start();
    counter.add(7);
    EventSet second = EventSet.of(counter.name()).start();
    counter.add(-2);
    second.reset();
    counter.reset();
    counter.increment();
    assertThat(values(first.read())).containsExactly(6L);
    assertThat(values(second.read())).containsExactly(1L);
    assertThat(counter.value()).isEqualTo(1);
    assertThat(Readings.valueNamed(counter.name())).isEqualTo(1L);
  }

  @Test
  void aNameIsAbsentBeforeItIsRegisteredAndAfterItIsUnregistered() {
    String name = lib + "::late";
    EventSet set = EventSet.of(name).start();
    assertThat(set.read().get(name).value()).isNull();
    assertThatThrownBy(set.read().get(name)::longValue).hasMessageContaining("tickmark events");
    library.counter("late").add(4);
    assertThat(values(set.read())).containsExactly(4L);
    assertThat(library.unregister("late")).isTrue();
    assertThat(set.read().get(name).isAvailable()).isFalse();
    assertThat(library.unregister("late")).isFalse();
  }

  @Test
  void onlyAWritableEventTakesWrites() {
    library
        .registerLong("limit", Mode.INSTANT, variable::get, variable::set)
        .registerDouble(
            "half",
            Mode.INSTANT,
            () -> variable.get() / 2.0,
            half -> variable.set((long) (2 * half)))
        .registerLong("view", Mode.INSTANT, variable::get)
        .register("variable", Mode.INSTANT, variable);
    EventSet set = EventSet.of();
    set.write(lib + "::limit", 7);
    assertThat(variable).hasValue(7);
    set.write("sde:::" + lib + "::half", 4.5);
    for (String name : List.of(lib + "::view", lib + "::variable", lib + "::none", "task-clock")) {
      assertThatThrownBy(() -> set.write(name, 1))
          .hasMessageContaining(name + " cannot be written");
    }
    assertThat(variable).hasValue(9);
  }

  @Test
  void groupsHonourTheStartAndNest() {
    Counter a = library.counter("a");
    Counter b = library.counter("b");
    a.add(1000);
    library
        .group("sum", Library.Aggregate.SUM, "a", "b", "unregistered")
        .group("min", Library.Aggregate.MIN, "a", "b")
        .group("max", Library.Aggregate.MAX, "a", "b")
        .registerDouble("level", Mode.INSTANT, () -> 0.5)
        .group("all", Library.Aggregate.SUM, "min", "max", "level");
    EventSet set = EventSet.of(lib + "::sum", lib + "::min", lib + "::max", lib + "::all").start();
    a.add(11);
    b.add(22);
    assertThat(values(set.read())).containsExactly(33L, 11L, 22L, 33.5);
    assertThat(new CounterReader().read())
        .contains(
            new CounterValue(lib + "::sum", Mode.DELTA, Reading.of(1033L)),
            new CounterValue(lib + "::min", Mode.INSTANT, Reading.of(22L)));
  }

  @Test
  void aGroupThatContainsItselfIsUnavailable() {
    library.group("a", Library.Aggregate.SUM, "b").group("b", Library.Aggregate.SUM, "a");
    assertThat(EventSet.of(lib + "::a").start().read().get(lib + "::a").unavailableReason())
        .contains("contains itself");
    assertThat(Readings.valueNamed(lib + "::b")).isNull();
  }

  @Test
  void readingBeforeTheStartSaysWhatToDo() {
    assertThatThrownBy(EventSet.of("alloc")::read).hasMessageContaining("call start()");
  }

  @Test
  void theJvmsFiguresMixWithALibrarys() {
    Counter arrays = library.counter("arrays");
    try (EventSet set = EventSet.of("alloc", "gc-pauses", "heap-used", arrays.name()).start()) {
      byte[] array = new byte[4_000_000];
      arrays.increment();
      System.gc();
      Map<String, Reading> readings = set.read();
      assertThat(readings.get("alloc").longValue()).isBetween(4_000_000L, 5_000_000L);
      assertThat(readings.get("gc-pauses").longValue()).isPositive();
      assertThat(readings.get("heap-used").longValue()).isGreaterThan(array.length);
      assertThat(readings.get(arrays.name()).longValue()).isOne();
    }
  }

  @Test
  void anotherThreadCannotReadAThreadsEvents() {
    try (EventSet set = EventSet.of("cpu", "heap-used").start()) {
      Readings.onThreads(
          1,
          () -> {
            assertThat(set.read().get("cpu").unavailableReason()).contains("on that thread");
            assertThat(set.read().get("heap-used").isAvailable()).isTrue();
          });
    }
  }
}
