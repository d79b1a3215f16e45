package dev.tickmark.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.acme.weave.Exits;
import dev.tickmark.agent.weave.CountingProbes.Calls;
import java.lang.reflect.Constructor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MethodExitsTest {
  private static final String RAISES = "::raises(RuntimeException)";

  private final RuntimeException problem = new IllegalStateException();
  private final RewritingLoader loader = new RewritingLoader(name -> name.startsWith("com.acme."));

  @AfterEach
  void mendTheProbes() {
    CountingProbes.broken = "";
    CountingProbes.extraFrames = 0;
  }

  @Test
  void everyKindOfResultIsReturnedAndCountedOnce() throws Throwable {
    assertThat(call("nothing")).isNull();
    assertThat(call("wide", 5L, 2.0)).isEqualTo(40L);
    assertThat(call("wide", 5L, -1.0)).isEqualTo(-5L);
    assertThat(call("pick", 0)).isNull();
    assertThat(call("pick", 1)).isEqualTo("one");
    assertThat(call("pick", 2)).isEqualTo(new int[] {2});
    assertThat(calls("::nothing()")).isEqualTo(new Calls(1, 1, 0));
    assertThat(calls("::wide(long, double)")).isEqualTo(new Calls(2, 2, 0));
    assertThat(calls("::pick(int)")).isEqualTo(new Calls(3, 3, 0));
  }

  @Test
  void anExceptionIsAFailureOfJustTheMethodsThatItLeaves() throws Throwable {
    assertThatThrownBy(() -> call("calleeRaises", problem)).isSameAs(problem);
    assertThat(call("catchesItsOwn", problem)).isEqualTo(true);
    assertThat(call("finallyWins", problem)).isEqualTo(1.5f);
    assertThat(calls(RAISES)).isEqualTo(new Calls(1, 0, 1));
    assertThat(calls("::calleeRaises(RuntimeException)")).isEqualTo(new Calls(1, 0, 1));
    assertThat(calls("::catchesItsOwn(RuntimeException)")).isEqualTo(new Calls(1, 1, 0));
    assertThat(calls("::finallyWins(RuntimeException)")).isEqualTo(new Calls(1, 1, 0));
  }

  @Test
  void monitorsAreReleasedEitherWay() throws Throwable {
    assertThat(call("locked", this, null)).isEqualTo(2.5);
    assertThatThrownBy(() -> call("locked", this, problem)).isSameAs(problem);
    assertThat(Thread.holdsLock(this)).isFalse();
    assertThat(calls("::locked(Object, RuntimeException)")).isEqualTo(new Calls(2, 1, 1));
  }

  @Test
  void messagesAndLineNumbersAreUnchanged() {
    Throwable plain = catchThrowable(() -> Exits.dereferences(new Object[1]));
    Throwable timed = catchThrowable(() -> call("dereferences", (Object) new Object[1]));
    assertThat(timed).hasMessage(plain.getMessage());
    assertThat(timed.getStackTrace()[0].getLineNumber())
        .isEqualTo(plain.getStackTrace()[0].getLineNumber());
  }

  @Test
  void constructorsEndOnceExceptWhenTheConstructorTheyCallThrows() throws Exception {
    Constructor<?> child =
        loader.loadClass(Exits.Child.class.getName()).getConstructor(String.class);
    child.newInstance("");
    assertConstructed(new Calls(1, 1, 0), new Calls(1, 1, 0), new Calls(1, 1, 0));
    assertThatThrownBy(() -> child.newInstance("x"))
        .hasCauseInstanceOf(NumberFormatException.class);
    assertConstructed(new Calls(1, 0, 1), new Calls(0, 0, 0), new Calls(0, 0, 0));
    assertThatThrownBy(() -> child.newInstance("1")).hasRootCauseMessage("in super");
    assertConstructed(new Calls(1, 0, 0), new Calls(1, 0, 0), new Calls(1, 0, 1));
    assertThatThrownBy(() -> child.newInstance("2")).hasRootCauseMessage("after super");
    assertConstructed(new Calls(1, 0, 0), new Calls(1, 0, 1), new Calls(1, 1, 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"thread", "mark", "enter", "exit", "fail"})
  void aProbeThatThrowsChangesNothingAndNoOtherProbeGetsMadeUpValues(String probe)
      throws Throwable {
    CountingProbes.broken = probe.intern();
    assertThat(call("catchesItsOwn", problem)).isEqualTo(true);
    assertThatThrownBy(() -> call("raises", problem)).isSameAs(problem);
    int entered = probe.equals("thread") || probe.equals("enter") ? 0 : 1;
    assertThat(calls("::catchesItsOwn(RuntimeException)"))
        .isEqualTo(new Calls(entered, probe.equals("fail") ? 1 : 0, 0));
    assertThat(calls(RAISES)).isEqualTo(new Calls(entered, 0, probe.equals("exit") ? 1 : 0));
  }

  @Test
  void aMethodThatBeginsOnAFullStackStillEndsInItsOwnWay() throws Throwable {
    int[] ends = new int[2];
    CountingProbes.extraFrames = 20;
    call("overflow", ends, problem);
    Calls calls = calls("::begin(int[], RuntimeException)");
    assertThat(ends[1]).as("calls that ended as they should").isEqualTo(ends[0]);
    assertThat(calls.returned() + calls.threw()).as("ends reported").isBetween(1, ends[0] - 1);
  }

  private void assertConstructed(Calls first, Calls second, Calls parent) {
    assertThat(calls("$Child::<init>(String)")).isEqualTo(first);
    assertThat(calls("$Child::<init>(int)")).isEqualTo(second);
    assertThat(calls("$Parent::<init>(int)")).isEqualTo(parent);
  }

  private Object call(String method, Object... arguments) throws Throwable {
    return RewritingLoader.call(loader.loadClass(Exits.class.getName()), method, arguments);
  }

  private static Calls calls(String member) {
    return CountingProbes.take(Exits.class.getName() + member);
  }
}
