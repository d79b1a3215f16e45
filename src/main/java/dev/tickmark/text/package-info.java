/** Tables and quantities as people read them. */
@NullMarked
package dev.tickmark.text;

import org.jspecify.annotations.NullMarked;
