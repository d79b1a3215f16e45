package dev.tickmark.agent.weave;

/** The part of the probe class that the transformer itself calls. {@link Bridge} implements it. */
interface Probes {
  /** The id for a row, the same for the same name; -1 when there is no room. */
  int register(String rowName);

  /** Sets whether the current thread's calls go uncounted, and returns the former setting. */
  boolean mute(boolean muted);
}
