/** Running totals of intervals, served to Prometheus in the formats of its own client. */
@NullMarked
package dev.tickmark.export.prometheus;

import org.jspecify.annotations.NullMarked;
