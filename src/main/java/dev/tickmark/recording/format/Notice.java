package dev.tickmark.recording.format;

/** A line for whoever reads the recording, such as what the selectors matched. */
public record Notice(Severity severity, String text) {
  /** How much a notice matters. A recording stores the position in this list. */
  public enum Severity {
    /** All is as asked. */
    INFO,
    /** Something is probably not as the user meant it. */
    WARNING,
    /** Calls are missing from the figures, so the recording is not complete. */
    LOSS
  }
}
