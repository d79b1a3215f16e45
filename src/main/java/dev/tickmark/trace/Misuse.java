package dev.tickmark.trace;

import dev.tickmark.platform.Log;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reports a wrong use of a container, once for each line of the application that makes it. */
final class Misuse {
  private static final int MAX_PLACES = 100;
  private static final Set<String> PLACES = ConcurrentHashMap.newKeySet();

  private Misuse() {}

  static void report(String problem) {
    if (PLACES.size() < MAX_PLACES) {
      String place =
          StackWalker.getInstance()
              .walk(frames -> frames.filter(frame -> !isOurs(frame.getClassName())).findFirst())
              .map(Object::toString)
              .orElse("an unknown place");
      PLACES.add(place);
      Log.warnOnce(place, "Left out of the trace, at " + place + ": " + problem);
    }
  }

  private static boolean isOurs(String className) {
    return className.equals(Misuse.class.getName()) || className.equals(Container.class.getName());
  }
}
