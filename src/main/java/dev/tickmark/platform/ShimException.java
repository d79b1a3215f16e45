package dev.tickmark.platform;

import org.jspecify.annotations.Nullable;

/** The shim or one of its bindings cannot be used. The message gives the cause and the remedy. */
public final class ShimException extends Exception {
  private static final long serialVersionUID = 1;

  ShimException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
