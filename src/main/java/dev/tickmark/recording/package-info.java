/** Snapshots of every region, and recordings of them. Start at {@link Snapshot}. */
@NullMarked
package dev.tickmark.recording;

import org.jspecify.annotations.NullMarked;
