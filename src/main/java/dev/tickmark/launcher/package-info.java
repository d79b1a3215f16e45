/**
 * The entry points of {@code tickmark.jar}, and the only classes of it that an application can see.
 *
 * <p>This package uses the JDK alone. It runs before the application's {@code main}, so it also
 * does without lambdas and streams, whose first use takes the JVM tens of milliseconds.
 */
@NullMarked
package dev.tickmark.launcher;

import org.jspecify.annotations.NullMarked;
