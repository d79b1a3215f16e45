/** Recordings in the forms that people and other programs read. */
@NullMarked
package dev.tickmark.export;

import org.jspecify.annotations.NullMarked;
