/** Compares two runs, and tells a change from noise. */
@NullMarked
package dev.tickmark.export.diff;

import org.jspecify.annotations.NullMarked;
