/**
 * Snapshots of every region, and recordings of them. Start at {@link Snapshot} or {@link
 * Recording}.
 */
@NullMarked
package dev.tickmark.recording;

import org.jspecify.annotations.NullMarked;
