package dev.tickmark.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Pointer;
import dev.tickmark.testing.Tools;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** JNA reaches the same kernel calls that JNI does. */
class KernelBindingsTest {
  @BeforeAll
  static void load() throws ShimException {
    Tools.requireShim();
    JnaShim.load();
  }

  @Test
  void bothBindingsReadTheSameThread() {
    long cpuNanos = ThreadShim.cpuNanos();
    assertThat(JnaShim.Linux.threadCpuNanos())
        .isPositive()
        .isBetween(cpuNanos, ThreadShim.cpuNanos());
    long faults = ThreadShim.usage(ThreadShim.MINOR_FAULTS);
    assertThat(JnaShim.Linux.threadUsage(ThreadShim.MINOR_FAULTS))
        .isPositive()
        .isBetween(faults, ThreadShim.usage(ThreadShim.MINOR_FAULTS));
    assertThat(JnaShim.Linux.descriptorLimit())
        .isPositive()
        .isEqualTo(PerfShim.SYSTEM.descriptorLimit());
  }

  @Test
  void jnaOpensReadsAndMapsAnEvent() {
    int software = 1;
    int taskClock = 1;
    int descriptor = JnaShim.Linux.perfOpen(software, taskClock, 1, PerfShim.NO_LEADER);
    Tools.require(descriptor >= 0, "perf events, which failed with errno " + -descriptor);
    assertThat(JnaShim.Linux.perfEnable(descriptor)).isZero();
    long[] words = new long[4];
    assertThat(JnaShim.Linux.perfRead(descriptor, words, words.length)).isEqualTo(4);
    assertThat(words[0]).isOne();
    assertThat(words[3]).isPositive();
    Pointer page = JnaShim.Linux.perfMap(descriptor);
    assertThat(JnaShim.Linux.perfClose(descriptor)).isZero();
    assertThat(page.getInt(8)).isPositive();
    assertThat(JnaShim.Linux.perfBlank(page)).isZero();
    assertThat(page.getInt(8)).isZero();
    assertThat(JnaShim.Linux.perfUnmap(page)).isZero();
  }

  @Test
  void everyBindingNamesTheSameHost() throws ShimException {
    Tools.requireShim();
    JnaShim.load();
    byte[] name = new byte[256];

    assertThat(JnaShim.hostName(name, name.length)).isZero();
    assertThat(new String(name, UTF_8)).startsWith(Host.name() + "\0");
    assertThat(JniShim.hostName()).isEqualTo(Host.name());
  }
}
