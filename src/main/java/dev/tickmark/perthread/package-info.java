/** Storage that one thread owns, its memory cap, and retiring a thread that ends. */
@NullMarked
package dev.tickmark.perthread;

import org.jspecify.annotations.NullMarked;
