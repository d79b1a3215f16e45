package dev.tickmark.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.tickmark.agent.ControlAddress;
import dev.tickmark.platform.FileAccess;
import dev.tickmark.platform.LinuxProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Loads the agent into a running JVM. Only this class needs the module {@code jdk.attach}. */
final class Attach {
  static final String RESTART = "restart it with -javaagent:tickmark.jar, which needs no attach";

  private static final int LEAST_JAVA_VERSION = 17;

  private Attach() {}

  /** Throws with the cause and the remedy, worded to follow "cannot attach". */
  static void loadAgent(long pid, LinuxProcess process) throws IOException {
    VirtualMachine jvm;
    try {
      jvm = VirtualMachine.attach(Long.toString(pid));
    } catch (AttachNotSupportedException e) {
      throw new IOException(e.getMessage() + "; " + RESTART, e);
    }
    try {
      String version = jvm.getSystemProperties().getProperty("java.specification.version");
      if (Double.parseDouble(version) < LEAST_JAVA_VERSION) {
        throw new IOException("it runs Java " + version + ", and the agent needs 17 or later");
      }
      load(jvm, process);
    } finally {
      jvm.detach();
    }
  }

  private static void load(VirtualMachine jvm, LinuxProcess process) throws IOException {
    Path jar = OwnJar.path();
    boolean readable = LinuxProcess.self().uid() == process.uid() && isVisible(jar, process);
    Path copy = ControlAddress.jarCopy(ControlAddress.of(process));
    boolean copied = !readable && copy(jar, process.locate(copy), process);
    try {
      jvm.loadAgent((readable ? jar : copy).toString(), "");
    } catch (AgentLoadException | AgentInitializationException e) {
      if (copied) {
        Files.delete(process.locate(copy));
      }
      String cause = String.valueOf(e.getMessage());
      throw new IOException(
          cause.contains("EnableDynamicAgentLoading")
              ? "it does not allow agents to be loaded; "
                  + RESTART
                  + ", or with -XX:+EnableDynamicAgentLoading"
              : cause + "; its standard error may say more",
          e);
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
