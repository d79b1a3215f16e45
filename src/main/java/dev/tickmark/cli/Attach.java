package dev.tickmark.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tickmark.agent.ControlAddress;
import dev.tickmark.platform.FileAccess;
import dev.tickmark.platform.LinuxProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Loads the agent into a running JVM. */
final class Attach {
  static final String RESTART = "restart it with -javaagent:tickmark.jar, which needs no attach";

  private static final int LEAST_JAVA_VERSION = 17;

  private static final Pattern VERSION =
      Pattern.compile("(?m)^java\\.specification\\.version=([0-9]+(\\.[0-9]+)?)");

  private Attach() {}

  /** Throws with the cause and the remedy, worded to follow "cannot attach". */
  static void loadAgent(AttachListener jvm, LinuxProcess process)
      throws IOException, InterruptedException {
    if (!jvm.isRunning()) {
      jvm.start();
    }
    Matcher version = VERSION.matcher(jvm.ask("properties", "", "", ""));
    if (version.find() && Double.parseDouble(version.group(1)) < LEAST_JAVA_VERSION) {
      throw new IOException(
          "it runs Java " + version.group(1) + ", and the agent needs 17 or later");
    }
    Path jar = OwnJar.path();
    boolean readable = LinuxProcess.self().uid() == process.uid() && isVisible(jar, process);
    Path copy = ControlAddress.jarCopy(ControlAddress.of(process));
    boolean copied = !readable && copy(jar, process.locate(copy), process);
    String answer = jvm.ask("load", "instrument", "false", (readable ? jar : copy) + "=").strip();
    if (!answer.equals("0\nreturn code: 0")) {
      if (copied) {
        Files.delete(process.locate(copy));
      }

      throw new IOException(
          answer.contains("EnableDynamicAgentLoading")
              ? "it does not allow agents to be loaded; "
                  + RESTART
                  + ", or with -XX:+EnableDynamicAgentLoading"
              : "it answers '" + answer.replace('\n', ' ') + "'; its standard error may say more");
    }
  }

  private static boolean isVisible(Path jar, LinuxProcess process) throws IOException {
    Path theirs = process.locate(jar);
    return Files.exists(theirs) && Files.isSameFile(jar, theirs);
  }

  /**
   * Gives the JVM its own copy, unless it has one. The copy joins the application's class path, so
   * it must stay until the agent deletes it at the JVM's exit.
   */
  private static boolean copy(Path jar, Path copy, LinuxProcess process) throws IOException {
    if (ControlAddress.belongsTo(copy, process)) {
      return false;
    }
    try (OutputStream out =
        Channels.newOutputStream(
            Files.newByteChannel(copy, Set.of(CREATE_NEW, WRITE), FileAccess.ownerOnlyFile()))) {
      try {
        Files.copy(jar, out);
        Files.setAttribute(copy, "unix:uid", process.uid(), NOFOLLOW_LINKS);
        return true;
      } catch (IOException e) {
        Files.delete(copy);
        throw e;
      }
    } catch (IOException e) {
      throw new IOException(
          "the agent cannot be copied to its /tmp (" + FileAccess.explain(e) + "); " + RESTART, e);
    }
  }
}
