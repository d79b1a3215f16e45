package dev.tickmark.cli;

import dev.tickmark.agent.PrivateLog;
import dev.tickmark.text.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tickmark} command. */
@Command(
    name = "tickmark",
    description = "Times code inside a JVM with the CPU's cycle counter.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      SelfTestCommand.class,
      ClockCommand.class,
      EventsCommand.class,
      TopCommand.class,
      RecordCommand.class,
      DumpCommand.class,
      ReportCommand.class,
      DiffCommand.class,
      ExportCommand.class,
      ServeCommand.class,
      CompletionCommand.class
    })
public final class Main {
  /** Exit status: all is well. */
  static final int OK = 0;

  /** Exit status: a check failed. */
  static final int FAILED = 1;

  /** Exit status: bad usage or input. */
  static final int BAD_INPUT = 2;

  private Main() {}

  /** Runs a command, and exits with its status. */
  public static void main(String[] arguments) {
    PrivateLog.install();
    try {
      System.exit(commandLine().execute(arguments));
    } catch (OutOfMemoryError e) {
      System.err.println(
          "tickmark: out of memory; give java more with -Xmx, or read fewer regions at once");
      System.exit(BAD_INPUT);
    }
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false) // a selector may begin with @
        .setParameterExceptionHandler(Main::explainUsage)
        .setExecutionExceptionHandler(Main::explainFailure);
  }

  private static int explainUsage(ParameterException e, String[] arguments) {
    CommandLine command = e.getCommandLine();
    complain(command, e);
    UnmatchedArgumentException.printSuggestions(e, command.getErr());
    if (command.getParent() == null) {
      command.usage(command.getErr());
    } else {
      command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return BAD_INPUT;
  }

  /** Commands report bad input by throwing one of these types, with a message fit for the user. */
  private static int explainFailure(Exception e, CommandLine command, ParseResult parsed)
      throws Exception {
    Exception cause = e instanceof UncheckedIOException unchecked ? unchecked.getCause() : e;
    if (cause instanceof IOException || cause instanceof IllegalArgumentException) {
      complain(command, cause);
      return BAD_INPUT;
    }
    throw e;
  }

  private static void complain(CommandLine command, Exception e) {
    command.getErr().println("tickmark: " + Units.printable(String.valueOf(e.getMessage())));
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"tickmark " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
