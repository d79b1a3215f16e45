package dev.tickmark.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "completion",
    description = "Prints completions for bash and zsh: source <(tickmark completion)")
final class CompletionCommand implements Callable<Integer> {
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    output.print(AutoComplete.bash("tickmark", Main.commandLine()));
    return Main.OK;
  }
}
