/**
 * What {@code scripts/benchmark} runs. A {@code *Benchmark} holds JMH methods; a {@code *Suite}
 * chooses how to run them and prints a table. A new suite needs one more constant in {@link
 * dev.tickmark.benchmark.Main.Suite}.
 */
package dev.tickmark.benchmark;
