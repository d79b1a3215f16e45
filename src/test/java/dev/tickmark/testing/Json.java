package dev.tickmark.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A value within a JSON document. */
public record Json(Object value) {
  public static Json parse(String text) {
    try {
      return new Json(JSON.std.anyFrom(text));
    } catch (IOException e) {
      throw new AssertionError("not JSON: " + text, e);
    }
  }

  /** Returns a member, which may be null but must be there. */
  public Json get(String key) {
    Map<?, ?> members = (Map<?, ?>) value;
    assertThat(members.containsKey(key)).as("%s in %s", key, value).isTrue();
    return new Json(members.get(key));
  }

  public List<Json> items() {
    return ((List<?>) value).stream().map(Json::new).toList();
  }

  /** Returns the first item of a list whose name contains this. */
  public Json named(String part) {
    return items().stream()
        .filter(item -> item.text("name").contains(part))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + part + " in " + value));
  }

  public String text(String key) {
    return String.valueOf(get(key).value);
  }

  public long number(String key) {
    return ((Number) get(key).value).longValue();
  }
}
