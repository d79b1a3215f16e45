package dev.tickmark.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A process as {@code /proc} describes it; see proc(5). Methods throw {@link NoSuchFileException}
 * once it has gone, and on any other system.
 */
public final class LinuxProcess {
  private static final Path PROC = Path.of("/proc");

  /** USER_HZ, which is 100 on every architecture that runs Java. */
  private static final Duration TICK = Duration.ofMillis(10);

  private static final int SIGQUIT = 3;

  private final Path folder;

  private LinuxProcess(String name) {
    folder = PROC.resolve(name);
  }

  /** Returns this JVM's process. */
  public static LinuxProcess self() {
    return new LinuxProcess("self");
  }

  /** Returns the process with this id, as the caller sees ids. It may not exist. */
  public static LinuxProcess of(long pid) {
    return new LinuxProcess(Long.toString(pid));
  }

  /** Returns the CPU time of all its threads, in steps of 10 ms. */
  public Duration cpuTime() throws IOException {
    List<String> stat = stat();
    return TICK.multipliedBy(Long.parseLong(stat.get(14)) + Long.parseLong(stat.get(15)));
  }

  /** Returns when it started, in ticks since boot. With its id, that names a process for good. */
  public long startTicks() throws IOException {
    return Long.parseLong(stat().get(22));
  }

  /** Returns whether it is stopped by a signal or a debugger. */
  public boolean isStopped() throws IOException {
    return stat().get(3).equalsIgnoreCase("T");
  }

  /** Returns the id of the process, which differs from the one asked for if that was a thread's. */
  public long pid() throws IOException {
    return Long.parseLong(status("Tgid").get(0));
  }

  /** Returns the id by which it knows itself, which differs from {@link #pid} in a container. */
  public long innerPid() throws IOException {
    List<String> ids = status("NSpid");
    return ids.isEmpty() ? pid() : Long.parseLong(ids.get(ids.size() - 1));
  }

  /** Returns its effective user's id. */
  public int uid() throws IOException {
    return Integer.parseUnsignedInt(status("Uid").get(1));
  }

  /** Returns whether it handles SIGQUIT, which starts an attach and otherwise kills a process. */
  public boolean handlesQuit() throws IOException {
    return (Long.parseUnsignedLong(status("SigCgt").get(0), 16) >>> (SIGQUIT - 1) & 1) != 0;
  }

  /** Returns whether it has loaded a JVM. Only its own user, or root, may ask. */
  public boolean isJvm() throws IOException {
    return text("maps").contains("/libjvm.so");
  }

  /** Returns the name of its program, which anyone may ask. */
  public String program() throws IOException {
    return text("comm").strip();
  }

  /** Returns its command line. */
  public List<String> arguments() throws IOException {
    return List.of(text("cmdline").split("\0"));
  }

  /** Returns where the caller finds the file that this process knows by an absolute path. */
  public Path locate(Path inner) {
    return folder.resolve("root").resolve(inner.getRoot().relativize(inner));
  }

  /** Returns the fields of {@code stat} at the positions by which proc(5) numbers them. */
  private List<String> stat() throws IOException {
    String stat = text("stat");
    // The command's name, which is field 2, may hold spaces and brackets.
    return List.of(("0 1 2" + stat.substring(stat.lastIndexOf(')') + 1)).split(" "));
  }

  private List<String> status(String key) throws IOException {
    return text("status")
        .lines()
        .filter(line -> line.startsWith(key + ":"))
        .flatMap(line -> Stream.of(line.split("\\s+")).skip(1))
        .toList();
  }

  private String text(String file) throws IOException {
    return new String(Files.readAllBytes(folder.resolve(file)), UTF_8);
  }
}
