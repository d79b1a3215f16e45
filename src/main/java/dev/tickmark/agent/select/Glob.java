package dev.tickmark.agent.select;

/**
 * A pattern for names. {@code *} stands for any run of characters, and a dot also stands for the
 * {@code $} before a nested class.
 */
record Glob(String pattern) {
  static final Glob ANY = new Glob("*");

  /** Only the latest star is ever reconsidered, so the time is linear in the name's length. */
  boolean matches(String name) {
    int next = 0;
    int afterStar = -1;
    int resumeAt = 0;
    for (int at = 0; at < name.length(); ) {
      if (next < pattern.length() && pattern.charAt(next) == '*') {
        afterStar = ++next;
        resumeAt = at;
      } else if (next < pattern.length() && accepts(pattern.charAt(next), name.charAt(at))) {
        next++;
        at++;
      } else if (afterStar >= 0) {
        next = afterStar;
        at = ++resumeAt;
      } else {
        return false;
      }
    }
    while (next < pattern.length() && pattern.charAt(next) == '*') {
      next++;
    }
    return next == pattern.length();
  }

  /** Whether this matches a type's full name, or that name without its package or outer classes. */
  boolean matchesShortOrFull(String typeName) {
    return matches(typeName) || new Glob("*." + pattern).matches(typeName);
  }

  /** Whether the pattern is only stars and dots, and so narrows next to nothing. */
  boolean isAny() {
    return pattern.replace("*", "").replace(".", "").isEmpty();
  }

  static boolean accepts(char wanted, char found) {
    return wanted == found || (wanted == '.' && found == '$');
  }
}
