package dev.tickmark.region;

import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.platform.Log;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Every region, by name and by id. Regions are never removed, so their number is limited. */
final class Registry {
  static final int MAX_REGIONS = 1 << 16;

  private static final int MAX_NAME_LENGTH = 2048;
  private static final int REGION_BYTES = 240;
  private static final String OVERFLOW = "(other regions)";
  private static final String BAD_NAME =
      "A region's name must have 1 to "
          + MAX_NAME_LENGTH
          + " characters, not all blank. Calls under any other go to the row "
          + OVERFLOW;
  private static final String FULL =
      "No room for more regions: the limits are "
          + MAX_REGIONS
          + " names and "
          + MemoryCap.describe()
          + ". Calls under new names go to the row "
          + OVERFLOW
          + ". Keep ids and other changing values out of names";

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
    String problem = isValid(name) ? FULL : BAD_NAME;
    Log.warnOnce(problem, problem);
    return overflow();
  }

  /** Returns the region of that name, new if need be, or null if there cannot be one. */
  static @Nullable Region find(@Nullable String name) {
    if (name == null) {
      return null;
    }
    Region region = BY_NAME.get(name);
    return region == null && isValid(name) ? tryAdd(name) : region;
  }

  static Region get(int id) {
    return byId[id];
  }

  static synchronized List<Region> all() {
    return Arrays.asList(Arrays.copyOf(byId, size));
  }

  private static boolean isValid(@Nullable String name) {
    return name != null && name.length() <= MAX_NAME_LENGTH && !name.isBlank();
  }

  private static synchronized @Nullable Region tryAdd(String name) {
    Region region = BY_NAME.get(name);
    boolean mayAdd =
        region == null
            && size < MAX_REGIONS - 1 // the last is kept for the overflow row
            && MemoryCap.tryReserve(MemoryCap.Use.NAME, REGION_BYTES + 2L * name.length());
    return mayAdd ? add(name) : region;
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
