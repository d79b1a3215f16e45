/**
 * Traces as one timeline. A {@link Timeline} reads recordings twice: first for their containers,
 * clocks and links, then for their events, which it aligns, sorts on disk, and plays to a {@link
 * TraceWriter}.
 */
@NullMarked
package dev.tickmark.export.trace;

import org.jspecify.annotations.NullMarked;
