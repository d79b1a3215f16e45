package dev.tickmark.agent.select;

import dev.tickmark.agent.select.Selector.Scope;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads one selector.
 *
 * <pre>
 * selector = "@" name | name ["+"] ["::" method] | "::" method
 * method   = (name | "&lt;init&gt;" | "&lt;clinit&gt;") ["(" [type {"," type}] ")"]
 * type     = name {"[]"} ["..."]
 * </pre>
 */
final class SelectorParser {
  static final int MAX_LENGTH = 1_000;
  private static final int QUOTED_LENGTH = 200;

  private final String text;
  private int at;

  private SelectorParser(String text) {
    this.text = text;
  }

  static Selector parse(String text) {
    return new SelectorParser(text.strip()).selector();
  }

  /** An exception that quotes the selector, cut short and without control characters. */
  static IllegalArgumentException refusal(String selector, String cause, String fix) {
    StringBuilder quoted = new StringBuilder();
    for (int i = 0; i < Math.min(selector.length(), QUOTED_LENGTH); i++) {
      quoted.append(Character.isISOControl(selector.charAt(i)) ? '?' : selector.charAt(i));
    }
    quoted.append(selector.length() > QUOTED_LENGTH ? "..." : "");
    return new IllegalArgumentException("selector '" + quoted + "' " + cause + "; " + fix);
  }

  private Selector selector() {
    if (text.length() > MAX_LENGTH) {
      throw refusal(text, "is longer than " + MAX_LENGTH + " characters", "shorten it with *");
    }
    if (take("@")) {
      Glob annotation = new Glob(typeName("an annotation's name"));
      expectEnd("an annotation stands alone, as in @com.acme.Timed");
      return new Selector(text, annotation, Scope.ANNOTATED, Glob.ANY, null);
    }
    Glob type = text.startsWith("::") ? Glob.ANY : new Glob(typeName("a class name"));
    Scope scope = take("+") ? Scope.SUBTYPES : Scope.CLASS;
    if (!take("::")) {
      expectEnd("put :: before a method, as in com.acme.Book::match, and ; between selectors");
      return new Selector(text, type, scope, Glob.ANY, null);
    }
    Glob method = new Glob(methodName());
    List<Glob> parameters = take("(") ? parameters() : null;
    expectEnd("end with the method or its parameter types, and put ; between selectors");
    return new Selector(text, type, scope, method, parameters);
  }

  private String methodName() {
    if (take("<init>")) {
      return "<init>";
    }
    if (take("<clinit>")) {
      return "<clinit>";
    }
    String name = word("a method name", "write a name, *, <init> or <clinit> after ::");
    if (name.equals("new")) {
      throw refusal(text, "names a constructor as new", "write ::<init>");
    }
    return name;
  }

  private List<Glob> parameters() {
    List<Glob> types = new ArrayList<>();
    if (take(")")) {
      return types;
    }
    do {
      StringBuilder type = new StringBuilder(typeName("a parameter type"));
      while (take("[]") || take("...")) {
        type.append("[]");
      }
      types.add(new Glob(type.toString()));
    } while (take(","));
    if (!take(")")) {
      throw expected(
          "a comma or )", "list types only, without names or generics, as in (List, int[])");
    }
    return types;
  }

  private String typeName(String what) {
    String fix = "write names with dots, as in com.acme.Book::match(Order, int) or com.acme.*";
    StringBuilder name = new StringBuilder(word(what, fix));
    while (text.startsWith(".", at) && !text.startsWith("...", at)) {
      at++;
      name.append('.').append(word("a name or * after the dot", fix));
    }
    if (text.startsWith("/", at)) {
      throw expected("a dot", fix);
    }
    return name.toString();
  }

  private String word(String what, String fix) {
    skipSpaces();
    int start = at;
    while (at < text.length() && isNamePart(text.charAt(at))) {
      at++;
    }
    if (at == start) {
      throw expected(what, fix);
    }
    return text.substring(start, at);
  }

  /** Kotlin puts hyphens in the names that it makes up. */
  private static boolean isNamePart(char c) {
    return c == '*'
        || c == '-'
        || Character.isSurrogate(c)
        || (Character.isJavaIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
  }

  private boolean take(String token) {
    skipSpaces();
    boolean found = text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  private void skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private void expectEnd(String fix) {
    skipSpaces();
    if (at < text.length()) {
      throw refusal(text, "has unexpected text at column " + (at + 1), fix);
    }
  }

  private IllegalArgumentException expected(String what, String fix) {
    return refusal(text, "needs " + what + " at column " + (at + 1), fix);
  }
}
