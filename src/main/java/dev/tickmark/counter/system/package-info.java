/** The events of the CPU, the kernel and the JVM. Internal: this package is not exported. */
@NullMarked
package dev.tickmark.counter.system;

import org.jspecify.annotations.NullMarked;
