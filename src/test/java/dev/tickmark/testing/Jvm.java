package dev.tickmark.testing;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How to fork a JVM: by default the JDK that runs the tests. Each method returns a changed copy.
 *
 * <pre>{@code
 * Outcome outcome = Jvm.withLibrary(Example.class).options("-Xmx64m").run("argument");
 * Outcome selftest = Jvm.commandLine().run("selftest");
 * try (Child host = Jvm.withoutLibrary(Host.class).agent("methods=*::work").start()) {
 *   host.awaitLine("ready");
 * }
 * }</pre>
 */
public final class Jvm {
  private final List<String> prefix;
  private final Path home;
  private final List<String> options;
  private final List<String> program;
  private final Map<String, String> environment;
  private final Path folder;
  private final Duration timeout;

  private Jvm(
      List<String> prefix,
      Path home,
      List<String> options,
      List<String> program,
      Map<String, String> environment,
      Path folder,
      Duration timeout) {
    this.prefix = prefix;
    this.home = home;
    this.options = options;
    this.program = program;
    this.environment = environment;
    this.folder = folder;
    this.timeout = timeout;
  }

  /** Runs a test class with the packaged library and its three dependencies, as a user would. */
  public static Jvm withLibrary(Class<?> main, Path... moreClassPath) {
    return onClassPath(main, concat(Artifacts.libraryWithDependencies(), List.of(moreClassPath)));
  }

  /** Runs a test class with nothing of the product on its class path. */
  public static Jvm withoutLibrary(Class<?> main, Path... moreClassPath) {
    return onClassPath(main, List.of(moreClassPath));
  }

  /** Runs {@code java -jar tickmark.jar}. */
  public static Jvm commandLine() {
    return launching("-jar", Artifacts.tickmarkJar().toString());
  }

  /** Runs any other program, named as the {@code java} command names it. */
  public static Jvm launching(String... program) {
    return new Jvm(
        List.of(),
        Path.of(System.getProperty("java.home")),
        List.of(),
        List.of(program),
        Map.of(),
        Path.of("").toAbsolutePath(),
        Duration.ofMinutes(2));
  }

  /** Adds JVM options. */
  public Jvm options(String... more) {
    List<String> all = concat(options, List.of(more));
    return new Jvm(prefix, home, all, program, environment, folder, timeout);
  }

  /** Adds {@code tickmark.jar} as an agent. */
  public Jvm agent(String arguments) {
    return options("-javaagent:" + Artifacts.tickmarkJar() + "=" + arguments);
  }

  /** Adds an environment variable. */
  public Jvm environment(String name, String value) {
    Map<String, String> all = new HashMap<>(environment);
    all.put(name, value);
    return new Jvm(prefix, home, options, program, all, folder, timeout);
  }

  /** Runs {@code java} under another command, such as {@code qemu-x86_64} or {@code unshare}. */
  public Jvm under(String... command) {
    return new Jvm(List.of(command), home, options, program, environment, folder, timeout);
  }

  /** Uses another JDK. */
  public Jvm home(Path javaHome) {
    return new Jvm(prefix, javaHome, options, program, environment, folder, timeout);
  }

  /** Sets the working directory. */
  public Jvm in(Path workingDirectory) {
    return new Jvm(prefix, home, options, program, environment, workingDirectory, timeout);
  }

  /** Sets how long any one wait may last before the test fails; two minutes by default. */
  public Jvm timeout(Duration limit) {
    return new Jvm(prefix, home, options, program, environment, folder, limit);
  }

  /** Runs the program to its end, with empty standard input. */
  public Outcome run(String... arguments) {
    try (Child child = start(arguments)) {
      child.closeInput();
      return child.awaitExit();
    }
  }

  /** Starts the program and returns at once. */
  public Child start(String... arguments) {
    var builder = new ProcessBuilder(command(arguments)).directory(folder.toFile());
    builder.environment().keySet().removeIf(Jvm::wouldChangeTheOutcome);
    builder.environment().putAll(environment);
    return Child.start(builder, timeout);
  }

  /** Returns the command line, for a test that hands it to another program. */
  public List<String> command(String... arguments) {
    List<String> command = new ArrayList<>(prefix);
    command.add(home.resolve("bin/java").toString());
    command.addAll(options);
    command.addAll(program);
    command.addAll(List.of(arguments));
    return command;
  }

  private static boolean wouldChangeTheOutcome(String variable) {
    return variable.matches("TICKMARK_.*|JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS|_JAVA_OPTIONS");
  }

  private static Jvm onClassPath(Class<?> main, List<Path> jars) {
    List<String> entries =
        concat(List.of(Artifacts.testClasses()), jars).stream().map(Path::toString).toList();
    return launching("-cp", String.join(File.pathSeparator, entries), main.getName());
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Runs one of the examples from its source, with the packaged library. */
  public static Jvm example(String name) {
    Path source = Path.of("src/examples/java", name + ".java").toAbsolutePath();
    return launching("-cp", Artifacts.libraryPath(), source.toString());
  }
}
