/** Support for tests that fork JVMs and other programs. */
package dev.tickmark.testing;
