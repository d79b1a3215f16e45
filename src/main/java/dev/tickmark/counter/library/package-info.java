/** The events that libraries define. Internal: this package is not exported. */
@NullMarked
package dev.tickmark.counter.library;

import org.jspecify.annotations.NullMarked;
