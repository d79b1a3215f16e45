package dev.tickmark.testing;

import static org.assertj.core.api.Assertions.assertThat;

/** How a forked process ended, and all that it printed. */
public record Outcome(int status, String stdout, String stderr) {
  /** Returns this outcome, or fails the test and shows the output unless the status is 0. */
  public Outcome succeeded() {
    assertThat(status).as("exit status of %s", this).isZero();
    return this;
  }

  /**
   * Returns this outcome less the warnings that a machine without the shim or perf rightly gets.
   */
  public Outcome onAnyMachine() {
    String fallback = ".*(Using System.nanoTime|but cost a system call each).*\\R";
    return new Outcome(status, stdout, stderr.replaceAll(fallback, ""));
  }
}
