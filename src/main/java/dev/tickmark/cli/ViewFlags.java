package dev.tickmark.cli;

import dev.tickmark.recording.table.View;
import picocli.CommandLine.Option;

/** The flags that choose a table's rows and their order. */
final class ViewFlags {
  @Option(
      names = "--sort",
      paramLabel = "COLUMN",
      description = "A column's heading, such as count, self, p99 or name. Default: total.")
  private String sort = "total";

  @Option(
      names = "--filter",
      paramLabel = "TEXT",
      description = "Only regions whose name contains this, in any case; * stands for anything.")
  private String filter = "";

  @Option(names = "--limit", paramLabel = "N", description = "Only the first N regions.")
  private int limit = Integer.MAX_VALUE;

  View view() {
    if (limit < 1) {
      throw new IllegalArgumentException("--limit must be 1 or more, not " + limit);
    }
    return new View(View.column(sort), filter, limit);
  }
}
