/** The commands. */
@NullMarked
package dev.tickmark.cli;

import org.jspecify.annotations.NullMarked;
