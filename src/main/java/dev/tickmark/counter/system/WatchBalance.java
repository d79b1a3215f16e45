package dev.tickmark.counter.system;

/**
 * Whether watching a thread is the cheaper way, as a balance of system calls saved.
 *
 * <p>Each read earns one, and each switch spends what it costs a watched thread. Watching starts
 * when the balance is full and stops when it is empty. The span between is worth more than mapping
 * a page, so a thread near the break-even point loses little by changing its mind.
 */
final class WatchBalance {
  /** About 1.5 us more for the switch itself, and the reads after it that still ask the kernel. */
  static final int SWITCH_COST = 12;

  static final int FULL = 1024;

  private long balance;
  private long switches = -1;

  /** Books some reads, and the switches up to a new total. */
  void book(long reads, long totalSwitches) {
    long spent = switches < 0 ? 0 : SWITCH_COST * (totalSwitches - switches);
    switches = totalSwitches;
    balance = Math.max(0, Math.min(FULL, balance + reads - spent));
  }

  void forfeit() {
    balance = 0;
  }

  boolean isFull() {
    return balance == FULL;
  }

  boolean isEmpty() {
    return balance == 0;
  }
}
