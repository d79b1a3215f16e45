package dev.tickmark.export.diff;

import java.util.Locale;

/** What a comparison shows, the weightiest first. */
public enum Verdict {
  /** Slower by over 5%, and by more than the noise. */
  WORSE,
  /** Faster by as much. */
  BETTER,
  /** Too noisy to tell, or too few calls. */
  INCONCLUSIVE,
  /** Neither, and surely within 10%. */
  SAME;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
