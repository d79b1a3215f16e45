package com.acme.slow;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Each method is slow for one reason. */
public final class Planted {
  private static final Object MONITOR = new Object();
  private static final ReentrantLock LOCK = new ReentrantLock();
  private static final int PAGE_BYTES = 4096;
  private static final int PAGES = 1000;

  /** Gives the collector something to do. */
  static final Object LIVE = IntStream.range(0, 300_000).boxed().toList();

  private Planted() {}

  public static void main(String[] arguments) throws Exception {
    for (int round = 0; round < 5; round++) {
      round();
    }
  }

  static void round() throws Exception {
    sleeps();
    spins();
    collects();
    whileHeld(Planted::inMonitor);
    entersMonitor();
    whileHeld(Planted::inLock);
    takesLock();
    touchesPages(freshPages());
  }

  static void sleeps() {
    pause();
  }

  static void spins() {
    for (long start = System.nanoTime(); System.nanoTime() - start < 2_000_000; ) {
      Thread.onSpinWait();
    }
  }

  static void collects() {
    System.gc();
  }

  static void entersMonitor() {
    inMonitor(Thread::onSpinWait);
  }

  static void takesLock() {
    inLock(Thread::onSpinWait);
  }

  static void touchesPages(ByteBuffer pages) {
    for (int page = 0; page < PAGES; page++) {
      pages.put(page * PAGE_BYTES, (byte) 1);
    }
  }

  /** Private pages of a file, which the kernel copies one at a time. */
  private static ByteBuffer freshPages() throws IOException {
    try (FileChannel file =
        FileChannel.open(
            Path.of("pages"),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE)) {
      return file.map(FileChannel.MapMode.PRIVATE, 0, (long) PAGES * PAGE_BYTES);
    }
  }

  private static void whileHeld(Consumer<Runnable> guard) throws InterruptedException {
    CountDownLatch held = new CountDownLatch(1);
    Runnable hold =
        () -> {
          held.countDown();
          pause();
        };
    new Thread(() -> guard.accept(hold)).start();
    held.await();
  }

  private static void inMonitor(Runnable action) {
    synchronized (MONITOR) {
      action.run();
    }
  }

  private static void inLock(Runnable action) {
    LOCK.lock();
    try {
      action.run();
    } finally {
      LOCK.unlock();
    }
  }

  private static void pause() {
    try {
      Thread.sleep(30);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
