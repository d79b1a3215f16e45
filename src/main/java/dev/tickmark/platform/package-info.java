/** The shim, the operating system and the host JVM. Nothing else touches them. */
@NullMarked
package dev.tickmark.platform;

import org.jspecify.annotations.NullMarked;
