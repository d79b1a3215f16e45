package dev.tickmark.region;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's reusable scopes. They are handed out in rotation, rather than by depth, so that a
 * second {@code close()} finds its scope still closed and not in use by the next call.
 */
final class ScopePool {
  private static final int FIRST_SIZE = 16;

  /** Nesting deeper than half of this, or scopes that are never closed, make garbage. */
  private static final int MAX_SIZE = 512;

  private final ThreadRegions owner;
  private @Nullable Scope[] scopes = new Scope[FIRST_SIZE];

  ScopePool(ThreadRegions owner) {
    this.owner = owner;
  }

  Scope next() {
    Scope scope = scopes[owner.turn++ & (scopes.length - 1)];
    return scope != null && !scope.open ? scope : search();
  }

  List<Scope> open() {
    List<Scope> open = new ArrayList<>();
    for (Scope scope : scopes) {
      if (scope != null && scope.open) {
        open.add(scope);
      }
    }
    return open;
  }

  private Scope search() {
    owner.turn--;
    for (int tries = scopes.length / 2; tries > 0; tries--) {
      int at = owner.turn++ & (scopes.length - 1);
      Scope scope = scopes[at];
      if (scope == null) {
        scope = new Scope(owner);
        scopes[at] = scope;
      }
      if (!scope.open) {
        return scope;
      }
    }
    // Half are open. Those live on through whoever holds them, even if a new pool forgets them.
    owner.turn = scopes.length;
    scopes =
        scopes.length < MAX_SIZE ? Arrays.copyOf(scopes, 2 * scopes.length) : new Scope[MAX_SIZE];
    return next();
  }
}
