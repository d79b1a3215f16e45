package com.acme.weave;

/** An interface whose implementations have bridge methods. */
public interface Handler<T> {
  int handle(T request);

  /** Implements the interface only through {@link Base}. */
  final class Leaf extends Base {
    @Override
    public int handle(String request) {
      return request.length();
    }
  }

  /** Stands between the interface and its implementation. */
  abstract class Base implements Handler<String> {}
}
