package dev.tickmark.cli;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/**
 * Makes Ctrl-C and SIGTERM the ordinary way to end a command that runs until it is told to stop.
 */
final class GracefulStop {
  private GracefulStop() {}

  /**
   * Runs {@code work}. On a signal, runs {@code stop}, which must make the work return, and exits
   * with the work's own status.
   */
  static int run(Runnable stop, Callable<Integer> work) throws Exception {
    CompletableFuture<Integer> status = new CompletableFuture<>();
    Thread hook =
        new Thread(
            () -> {
              if (!status.isDone()) {
                stop.run();
                Runtime.getRuntime().halt(status.join());
              }
            });
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      status.complete(work.call());
      return status.join();
    } finally {
      status.complete(Main.BAD_INPUT);
    }
  }
}
