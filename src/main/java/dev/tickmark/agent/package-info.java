/** The agent: its options, its sessions and its control socket. */
@NullMarked
package dev.tickmark.agent;

import org.jspecify.annotations.NullMarked;
