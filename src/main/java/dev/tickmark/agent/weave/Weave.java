package dev.tickmark.agent.weave;

/** One selection at work in the JVM, from {@link #start} until it is closed. Thread-safe. */
public final class Weave implements AutoCloseable {
  private final Weaver weaver;
  private final Ledger ledger;

  Weave(Weaver weaver, Ledger ledger) {
    this.weaver = weaver;
    this.ledger = ledger;
  }

  /** Puts probes in the selected methods, of classes loaded now and later. Call it once. */
  public void start() {
    weaver.open(ledger);
  }

  /** Whether this selection has matched the method with this row name, even if since closed. */
  public boolean includes(String rowName) {
    return ledger.includes(rowName);
  }

  /** A number that grows whenever a method is newly matched or refused. Cheap to poll. */
  public long revision() {
    return ledger.revision();
  }

  /**
   * What has matched so far. For a selector that has matched nothing, this searches the loaded
   * classes and the class path for near names, which can take a second.
   */
  public Matches matches() {
    return weaver.matches(ledger);
  }

  /** Takes out the probes that no other selection wants. Closing again does nothing. */
  @Override
  public void close() {
    weaver.close(ledger);
  }
}
