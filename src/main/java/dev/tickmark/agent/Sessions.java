package dev.tickmark.agent;

import dev.tickmark.agent.budget.Budget;
import dev.tickmark.agent.select.Selection;
import dev.tickmark.agent.weave.Weave;
import dev.tickmark.agent.weave.Weaver;
import dev.tickmark.platform.BackgroundThread;
import dev.tickmark.platform.FileAccess;
import dev.tickmark.platform.Log;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.write.Recorder;
import dev.tickmark.recording.write.RotatingFile;
import dev.tickmark.region.MethodProbes;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Opens sessions on the machinery that all of a JVM's sessions share. */
final class Sessions {
  private final Instrumentation instrumentation;
  private final LibraryCopies libraries;
  private final Set<Session> opened =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private @Nullable ControlSocket socket;

  /** Null until a session selects methods. */
  private @Nullable Weaver weaver;

  private @Nullable Budget budget;

  /** The options that the agent was loaded with, which a command that selects nothing follows. */
  private volatile @Nullable Options standing;

  Sessions(Instrumentation instrumentation, boolean attached) {
    this.instrumentation = instrumentation;
    libraries = new LibraryCopies(instrumentation, attached);
  }

  /** Acts on one loading of the agent. A bad option costs one line on standard error. */
  void load(String arguments, boolean attached) {
    // A command attaches with no arguments, and must not set off what the environment asks for.
    if (!(attached && arguments.isEmpty())) {
      boolean wasMuted = MethodProbes.mute(true);
      try {
        start(Options.of(OptionText.ofArguments(arguments).withSurroundings()));
      } catch (IllegalArgumentException | IOException e) {
        Log.warnOnce(arguments, e.getMessage() + ". The application runs on, unrecorded");
      } finally {
        MethodProbes.mute(wasMuted);
      }
    }
    if (attached) {
      listen();
    } else {
      new BackgroundThread("control-start", new ListenSoon()).start();
    }
  }

  /** Makes sure that commands can connect. */
  synchronized void listen() {
    if (socket != null && socket.isReachable()) {
      return;
    } else if (socket != null) {
      socket.close();
    }
    try {
      socket = new ControlSocket(this);
      socket.listen();
    } catch (IOException e) {
      Log.warnOnce(
          "socket",
          "`top` and `record` cannot reach this JVM. They need Linux and a socket in "
              + ControlAddress.TEMPORARY
              + ": "
              + FileAccess.explain(e));
    }
  }

  /** Places the probes for a command. */
  Session openLive(Options options) {
    Options followed = standing;
    return open(
        options.selection() == null && followed != null ? options.following(followed) : options,
        /* watched= */ true);
  }

  /** Lists what a selection would match, and why anything that it names would not be timed. */
  List<Notice> dryRun(Selection selection) {
    return MatchNotices.listing(weaver().dryRun(selection));
  }

  /** Has every flight recorder write what it holds, and says how that went. */
  Notice dump() {
    boolean any = false;
    for (Session session : opened.toArray(new Session[0])) {
      any |= session.writeRecent();
    }
    return any
        ? new Notice(
            Notice.Severity.INFO, "The recent trace goes into the recording's next interval")
        : new Notice(Notice.Severity.WARNING, "Nothing in this JVM is recording with trace=recent");
  }

  void takeUp(Module copy) {
    boolean wasMuted = MethodProbes.mute(true);
    try {
      libraries.takeUp(copy);
    } finally {
      MethodProbes.mute(wasMuted);
    }
  }

  private void start(Options options) throws IOException {
    if (options.isRecording()) {
      record(options);
      standing = options;
    }
    InetSocketAddress address = options.prometheus();
    if (address != null) {
      serve(address, options);
    }
  }

  /** Has a session of its own, so that neither a stalled disk nor a taken port stops the other. */
  private void serve(InetSocketAddress address, Options options) {
    try {
      MetricsSink sink = new MetricsSink(address, Header.ofThisJvm(options.text().toString()));
      Recorder.start(
          open(options.withoutTrace(), /* watched= */ false), sink, options.interval(), null);
      standing = options;
    } catch (IOException e) {
      Log.warnOnce("prometheus", e.getMessage() + ". The application runs on");
    }
  }

  private void record(Options options) throws IOException {
    Header header = Header.ofThisJvm(options.text().toString());
    Path wanted = options.outputOrDefault();
    RotatingFile file = RotatingFile.createUnderFreeName(wanted, header, options.maxBytes());
    boolean renamed = !file.path().equals(RotatingFile.expand(wanted, header.pid()));
    if (options.output() == null || renamed) {
      String cause = renamed ? ", because the file that was asked for exists" : "";
      Log.info("Recording to " + file.path().toAbsolutePath() + cause);
    }
    Recorder.start(open(options, /* watched= */ false), file, options.interval(), null);
  }

  private Session open(Options options, boolean watched) {
    Selection selection = options.selection();
    TimedMethods methods = null;
    Measuring measuring = options.isMeasuring() ? new Measuring(options, libraries, watched) : null;
    if (selection != null) {
      Weave weave = weaver().prepare(selection);
      if (measuring == null) {
        weave.start();
      } else {
        measuring.start(weave);
      }
      methods = new TimedMethods(weave, budget(), options.budget(), watched);
    }
    Session session = new Session(methods, measuring, libraries, options.tracing());
    opened.add(session);
    return session;
  }

  private synchronized Weaver weaver() {
    if (weaver == null) {
      weaver = new Weaver(instrumentation, MethodProbes.class);
    }
    return weaver;
  }

  private synchronized Budget budget() {
    if (budget == null) {
      budget = new Budget(weaver());
    }
    return budget;
  }

  /** Keeps the socket, and the classes that it needs, out of the application's start. */
  private final class ListenSoon implements Runnable {
    private static final long DELAY_NANOS = 250_000_000;

    @Override
    public void run() {
      LockSupport.parkNanos(DELAY_NANOS);
      listen();
    }
  }
}
