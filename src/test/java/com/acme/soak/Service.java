package com.acme.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.trace.Container;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Works in threads that come and go, and in classes that are unloaded. It answers the input
 * "sample" with what it holds, and "rest" with how much it has done, after which it does no more.
 */
public final class Service {
  private static volatile boolean resting;
  private static long plugins;

  private Service() {}

  public static void main(String[] arguments) throws Exception {
    FutureTask<Void> load = new FutureTask<>(Service::load);
    Thread loader = new Thread(load);
    loader.setDaemon(true);
    loader.start();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      if (line.equals("sample")) {
        System.out.println("sample " + sample());
      } else {
        resting = true;
        load.get();
        System.out.println("done " + Work.DONE + " " + plugins);
      }
    }
  }

  private static Void load() throws Exception {
    while (!resting) {
      List<Thread> threads = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        long key = Container.currentThread().send("start");
        threads.add(new Thread(() -> work(key)));
      }
      threads.forEach(Thread::start);
      for (int i = 0; i < 50 && Runtime.version().feature() >= 21; i++) {
        threads.add(
            (Thread)
                Thread.class
                    .getMethod("startVirtualThread", Runnable.class)
                    .invoke(null, (Runnable) Work::once));
      }
      for (Thread thread : threads) {
        thread.join();
      }
      runPlugin();
      Thread.sleep(20);
    }
    return null;
  }

  private static void work(long key) {
    Container.currentThread().receive(key);
    for (int i = 0; i < 300; i++) {
      Work.once();
    }
  }

  private static void runPlugin() throws Exception {
    URL[] path = {Service.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(path, null)) {
      ((Runnable) loader.loadClass("com.acme.shop.Plugins$Plugin").getConstructor().newInstance())
          .run();
      plugins++;
    }
  }

  /**
   * Returns kilobytes of heap, of metaspace and of malloc; then descriptors, perf descriptors,
   * mappings and threads.
   */
  private static String sample() throws IOException, JMException {
    System.gc();
    long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10;
    long metaspace =
        ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace"))
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum()
            >> 10;
    String tracked =
        (String)
            ManagementFactory.getPlatformMBeanServer()
                .invoke(
                    new ObjectName("com.sun.management:type=DiagnosticCommand"),
                    "vmNativeMemory",
                    new Object[] {new String[] {"summary"}},
                    new String[] {String[].class.getName()});
    long malloc =
        Pattern.compile("\\(malloc=(\\d+)KB")
            .matcher(tracked)
            .results()
            .mapToLong(found -> Long.parseLong(found.group(1)))
            .sum();
    List<String> descriptors =
        Stream.of(new File("/proc/self/fd").listFiles()).map(Service::target).toList();
    long perf = descriptors.stream().filter(target -> target.contains("perf_event")).count();
    return heap
        + " "
        + metaspace
        + " "
        + malloc
        + " "
        + (descriptors.size() - perf)
        + " "
        + perf
        + " "
        + Files.readAllLines(Path.of("/proc/self/maps")).size()
        + " "
        + new File("/proc/self/task").list().length;
  }

  private static String target(File descriptor) {
    try {
      return Files.readSymbolicLink(descriptor.toPath()).toString();
    } catch (IOException e) {
      return "a perf_event, or the listing's own, that has just closed";
    }
  }
}
