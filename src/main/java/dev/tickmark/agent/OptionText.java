package dev.tickmark.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.platform.FileAccess;
import dev.tickmark.platform.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Options as they were typed, before their values are understood. Methods that read text throw
 * {@code IllegalArgumentException} with a message fit for the user.
 */
public final class OptionText {
  private static final String QUOTES = "'\"";
  private static final int MAX_FILE_BYTES = 1 << 20;

  /** A list's items are joined by semicolons. */
  private final Map<Key, String> values = new LinkedHashMap<>();

  /** Creates an empty set of options. */
  public OptionText() {}

  /**
   * Reads {@code key=value} pairs between commas. A comma in brackets or quotes separates nothing.
   */
  public static OptionText ofArguments(String arguments) {
    OptionText text = new OptionText();
    for (String pair : split(arguments, ',')) {
      int equals = pair.indexOf('=');
      if (equals < 0) {
        throw new IllegalArgumentException(
            "'" + pair + "' is not key=value: commas separate options, and ';' a list's items");
      }
      text.add(Key.parse(pair.substring(0, equals)), pair.substring(equals + 1));
    }
    return text;
  }

  /** Adds a value. A list grows; any other option may be repeated only with the same value. */
  public OptionText add(Key key, String value) {
    String plain = unquote(value.strip());
    if (plain.isEmpty() && key != Key.EXCLUDE) {
      throw new IllegalArgumentException(key + " has no value");
    }
    String earlier = values.get(key);
    if (earlier != null && !key.isList() && !earlier.equals(plain)) {
      throw new IllegalArgumentException(key + " is both '" + earlier + "' and '" + plain + "'");
    }
    values.put(key, earlier != null && key.isList() ? earlier + ";" + plain : plain);
    return this;
  }

  /** Fills in what is missing: from system properties, the environment, then the config file. */
  public OptionText withSurroundings() {
    for (Key key : Key.values()) {
      String setting = Settings.get(key.toString());
      if (setting != null && !values.containsKey(key)) {
        add(key, setting);
      }
    }
    String file = values.remove(Key.CONFIG);
    if (file != null) {
      for (Map.Entry<Key, String> entry : ofFile(file).values.entrySet()) {
        values.putIfAbsent(entry.getKey(), entry.getValue());
      }
    }
    return this;
  }

  /** Takes an option out, if it was given. */
  public OptionText without(Key key) {
    values.remove(key);
    return this;
  }

  /** Returns the value, or null if the option was not given. */
  public @Nullable String get(Key key) {
    return values.get(key);
  }

  /** Returns the options as the agent's arguments would give them. */
  @Override
  public String toString() {
    StringJoiner pairs = new StringJoiner(",");
    for (Map.Entry<Key, String> entry : values.entrySet()) {
      String value = entry.getValue();
      boolean quoted = !entry.getKey().isList() && (value.contains(",") || value.contains("("));
      pairs.add(entry.getKey() + "=" + (quoted ? '"' + value + '"' : value));
    }
    return pairs.toString();
  }

  /** Returns a list's items. Where a comma cannot end the option, it separates them too. */
  List<String> list(Key key) {
    List<String> items = new ArrayList<>();
    for (String item : split(values.getOrDefault(key, ""), ';')) {
      items.addAll(split(item, ','));
    }
    return items;
  }

  private static OptionText ofFile(String file) {
    try (InputStream in = Files.newInputStream(Path.of(file))) {
      byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
      if (bytes.length > MAX_FILE_BYTES) {
        throw new IllegalArgumentException("it is larger than 1 MB");
      }
      String content = new String(bytes, UTF_8).replace("\ufeff", "");
      if (content.indexOf('\0') >= 0 || content.indexOf('\ufffd') >= 0) {
        throw new IllegalArgumentException("it is not UTF-8 text; save it as that");
      }
      Lines lines = new Lines();
      lines.load(new StringReader(content));
      if (lines.text.get(Key.CONFIG) != null) {
        throw new IllegalArgumentException("one config file cannot name another");
      } else if (lines.text.values.isEmpty()) {
        throw new IllegalArgumentException("it sets no option");
      }
      return lines.text;
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + file + ": " + FileAccess.explain(e), e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("in " + file + ": " + e.getMessage(), e);
    }
  }

  /** Returns the parts that are not blank, between separators outside brackets and quotes. */
  private static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    for (int from = 0, at = 0; at <= text.length(); at++) {
      char c = at < text.length() ? text.charAt(at) : separator;
      if (c == separator) {
        String part = text.substring(from, at).strip();
        if (!part.isEmpty()) {
          parts.add(part);
        }
        from = at + 1;
      } else if (c == '(' || (QUOTES.indexOf(c) >= 0 && text.startsWith("=", at - 1))) {
        int end = text.indexOf(c == '(' ? ')' : c, at + 1);
        at = end < 0 ? text.length() - 1 : end;
      }
    }
    return parts;
  }

  /** Quotes meant for a shell arrive whole from a file, an IDE or a container's manifest. */
  private static String unquote(String value) {
    int last = value.length() - 1;
    boolean quoted =
        last > 0 && value.charAt(0) == value.charAt(last) && QUOTES.indexOf(value.charAt(0)) >= 0;
    return quoted ? value.substring(1, last).strip() : value;
  }

  /** Sees each line of a properties file, where plain {@code Properties} keeps a key's last. */
  @SuppressWarnings("serial")
  private static final class Lines extends Properties {
    final OptionText text = new OptionText();

    @Override
    public synchronized @Nullable Object put(Object key, Object value) {
      text.add(Key.parse((String) key), (String) value);
      return null;
    }
  }
}
