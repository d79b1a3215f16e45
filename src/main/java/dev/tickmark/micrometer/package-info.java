/** Regions and counters in a Micrometer registry. The application supplies Micrometer. */
@NullMarked
package dev.tickmark.micrometer;

import org.jspecify.annotations.NullMarked;
