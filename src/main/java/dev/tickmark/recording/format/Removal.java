package dev.tickmark.recording.format;

import java.time.Instant;

/** The overhead budget took the probes out of the method {@code name}; its figures stop there. */
public record Removal(String name, Instant time) {}
