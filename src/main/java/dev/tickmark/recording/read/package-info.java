/** Reading recordings back, whole or damaged. The library jar leaves this out. */
@NullMarked
package dev.tickmark.recording.read;

import org.jspecify.annotations.NullMarked;
