/** Selectors: which methods to time, what their rows are called, and what a typo may have meant. */
@NullMarked
package dev.tickmark.agent.select;

import org.jspecify.annotations.NullMarked;
