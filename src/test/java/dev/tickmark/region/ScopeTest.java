package dev.tickmark.region;

import static dev.tickmark.region.Regions.onAnotherThread;
import static dev.tickmark.region.Regions.work;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.Test;

/** The durations are real, but what is asserted of them holds however long they are. */
@SuppressWarnings("try")
class ScopeTest {
  private final Region outer = Regions.fresh();
  private final Region middle = Regions.fresh();
  private final Region inner = Regions.fresh();

  @Test
  void selfTimeIsTheTotalLessThatOfDirectChildren() {
    try (Scope a = outer.enter()) {
      work();
      for (int i = 0; i < 3; i++) {
        try (Scope b = middle.enter()) {
          work();
          call(inner);
        }
      }
    }
    assertThat(self(outer)).isEqualTo(total(outer) - total(middle)).isGreaterThan(50_000);
    assertThat(self(middle)).isEqualTo(total(middle) - total(inner)).isGreaterThan(150_000);
    assertThat(self(inner)).isEqualTo(total(inner));
  }

  @Test
  void deepRecursionCountsEachLevelAndItsTimeOnce() {
    Deque<Scope> open = new ArrayDeque<>();
    for (int depth = 0; depth < 2000; depth++) {
      open.push(outer.enter());
    }
    open.forEach(Scope::close);

    assertThat(outer.stats().count()).isEqualTo(2000);
    assertThat(self(outer)).isEqualTo(outer.stats().maxNanos());
  }

  @Test
  void aFailureIsTimedAndDoesNotStickToTheReusedScope() {
    Scope failing = outer.enter();
    failing.fail();
    failing.close();
    failing.fail();
    for (int i = 0; i < 2000; i++) {
      outer.enter().close();
    }
    assertThat(outer.stats().errors()).isOne();
    assertThat(outer.stats().timedCount()).isEqualTo(2001);
  }

  @Test
  void closingTwiceNeitherCountsAgainNorEndsTheNextCall() {
    Scope first = outer.enter();
    first.close();
    try (Scope second = inner.enter()) {
      first.close();
      assertThat(inner.stats().count()).isZero();
    }
    assertThat(outer.stats().count()).isOne();
    assertThat(inner.stats().count()).isOne();
  }

  @Test
  void closingOutOfOrderCountsEachOnceAndLeavesLaterNestingRight() {
    Scope a = outer.enter();
    Scope b = inner.enter();
    work();
    a.close();
    b.close();

    for (Region region : new Region[] {outer, inner}) {
      assertThat(region.stats().count()).isOne();
      assertThat(self(region)).isBetween(0L, total(region));
    }
    assertThatNestingWorks();
  }

  @Test
  void scopesThatAreNeverClosedRecordNothingAndHideNoChild() {
    try (Scope a = outer.enter()) {
      for (int i = 0; i < 5000; i++) {
        middle.enter();
      }
      call(inner);
    }
    assertThat(middle.stats().count()).isZero();
    assertThat(self(outer)).isEqualTo(total(outer) - total(inner));
    assertThatNestingWorks();
  }

  @Test
  void aScopeClosedByAnotherThreadCountsOnceAndOutsideTheNesting() throws InterruptedException {
    try (Scope a = outer.enter();
        Scope handedOver = inner.enter()) {
      handedOver.fail();
      onAnotherThread(handedOver::close);
    }
    assertThat(inner.stats().count()).isOne();
    assertThat(inner.stats().errors()).isOne();
    assertThat(self(outer)).isEqualTo(total(outer));
  }

  @Test
  void aTokenTakesNothingFromTheScopeAroundIt() {
    try (Scope a = outer.enter()) {
      inner.stop(inner.start());
      inner.recordNanos(1_000_000_000);
    }
    assertThat(self(outer)).isEqualTo(total(outer));
    assertThat(self(inner)).isEqualTo(total(inner));
  }

  private static void assertThatNestingWorks() {
    Region parent = Regions.fresh();
    Region child = Regions.fresh();
    try (Scope a = parent.enter()) {
      work();
      call(child);
    }
    assertThat(self(parent)).isEqualTo(total(parent) - total(child));
  }

  private static void call(Region region) {
    try (Scope scope = region.enter()) {
      work();
    }
  }

  private static long total(Region region) {
    return region.stats().totalNanos();
  }

  private static long self(Region region) {
    return region.stats().selfNanos();
  }
}
