/** Figures as rows and tables of text, for a snapshot, a report or a live view. */
@NullMarked
package dev.tickmark.recording.table;

import org.jspecify.annotations.NullMarked;
