package dev.tickmark.cli;

/** The command line's grammar, for tests of other packages. */
public final class Commands {
  private Commands() {}

  /** Throws unless the words are a command. It runs nothing. */
  public static void parse(String... words) {
    Main.commandLine().parseArgs(words);
  }
}
