/** Keeps the cost of the probes within a share of the application's CPU time. */
@NullMarked
package dev.tickmark.agent.budget;

import org.jspecify.annotations.NullMarked;
