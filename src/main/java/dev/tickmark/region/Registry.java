package dev.tickmark.region;

import dev.tickmark.perthread.NameLimit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Every region, by name and by id. Regions are never removed, so their number is limited. */
final class Registry {
  static final int MAX_REGIONS = NameLimit.MAX_NAMES;

  private static final String OVERFLOW = "(other regions)";
  private static final NameLimit LIMIT =
      new NameLimit("region", 300, "Calls under a refused name go to the row " + OVERFLOW);

  private static final Map<String, Region> BY_NAME = new ConcurrentHashMap<>();
  private static volatile Region[] byId = new Region[64];
  private static int size;

  private Registry() {}

  /** Returns the region of that name or else, with a warning, the overflow row. */
  static Region findOrOverflow(@Nullable String name) {
    Region region = find(name);
    if (region != null) {
      return region;
    }
    LIMIT.warnRefused(name);
    return overflow();
  }

  /** Returns the region of that name, new if need be, or null if there cannot be one. */
  static @Nullable Region find(@Nullable String name) {
    if (name == null) {
      return null;
    }
    Region region = BY_NAME.get(name);
    if (region == null && (region = tryAdd(name)) != null) {
      Watches.apply(region);
    }
    return region;
  }

  static Region get(int id) {
    return byId[id];
  }

  static synchronized List<Region> all() {
    return Arrays.asList(Arrays.copyOf(byId, size));
  }

  private static synchronized @Nullable Region tryAdd(String name) {
    Region region = BY_NAME.get(name);
    return region == null && LIMIT.tryAdmit(name, size) ? add(name) : region;
  }

  private static synchronized Region overflow() {
    Region region = BY_NAME.get(OVERFLOW);
    return region != null ? region : add(OVERFLOW);
  }

  private static Region add(String name) {
    Region region = new Region(size, name);
    Region[] regions = size < byId.length ? byId : Arrays.copyOf(byId, 2 * size);
    regions[size++] = region;
    byId = regions;
    BY_NAME.put(name, region);
    return region;
  }
}
