/**
 * Puts probes into selected methods of a running JVM, and takes them out again.
 *
 * <p>Much of this package runs while the JVM starts or while it loads a class. That code uses no
 * lambdas, streams or regular expressions, all of which load classes on first use.
 */
@NullMarked
package dev.tickmark.agent.weave;

import org.jspecify.annotations.NullMarked;
