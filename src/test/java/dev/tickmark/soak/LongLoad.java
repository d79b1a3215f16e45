package dev.tickmark.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.recording.read.Tail;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Recordings;
import dev.tickmark.testing.Web;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * Loads one JVM while attaching to it, scraping it, stopping it and following its rotating
 * recording.
 */
record LongLoad(Path folder, String collector, Duration length) implements Callable<String> {
  /** Something that must level off, and how far beyond a tenth it may wander. */
  private record Resource(String name, long slack) {}

  private static final List<Resource> RESOURCES =
      List.of(
          new Resource("heap KB", 8192),
          new Resource("metaspace KB", 2048),
          new Resource("malloc KB", 8192),
          new Resource("descriptors", 8),
          // Those of ended threads are closed once a second, and 200 threads end in one.
          new Resource("perf descriptors", 200),
          new Resource("mappings", 200),
          new Resource("threads", 8));

  /** Before this many rounds, a JVM is still warming up. */
  private static final int ROUNDS_TO_LEVEL = 40;

  @Override
  public String call() throws Exception {
    Summary followed = new Summary();
    Tail tail = new Tail(List.of(folder.resolve("run.tmk")));
    List<long[]> samples = new ArrayList<>();
    Map<String, Long> expected;
    try (Child service =
        Soak.service(
                folder,
                "measure=cpu;page-faults:u,slow=5ms,maxsize=32MB,output=run.tmk,prometheus=0")
            .options(
                "-XX:+Use" + collector + "GC", "-Xcheck:jni", "-XX:NativeMemoryTracking=summary")
            .start()) {
      String url = Web.awaitUrl(service);
      for (Instant end = Instant.now().plus(length); Instant.now().isBefore(end); ) {
        disturb(service, url, samples.size());
        assertThat(tail.read((run, interval) -> followed.add(interval))).isEmpty();
        service.writeLine("sample");
        samples.add(
            Stream.of(service.awaitLine("sample").split(" ", -1))
                .skip(1)
                .mapToLong(Long::parseLong)
                .toArray());
      }
      expected = Soak.rest(service);
      service.await("the scraped count", () -> scrapedCalls(url) == expected.get("work"));
      service.closeInput();
      Outcome outcome = service.awaitExit().succeeded();
      assertThat(outcome.stdout() + outcome.stderr())
          .doesNotContain("WARNING", "Exception", "failed");
    }
    assertThat(tail.read((run, interval) -> followed.add(interval))).isEmpty();
    assertThat(Recordings.counts(followed)).isEqualTo(expected);
    assertThat(followed.counters()).map(CounterValue::value).containsExactly(expected.get("work"));
    return String.format(
        Locale.ROOT,
        "%s: %,d calls, none lost or doubled; %d attaches%s",
        collector,
        expected.get("work"),
        samples.size(),
        levels(samples));
  }

  private static void disturb(Child service, String url, int round)
      throws IOException, InterruptedException {
    Outcome top =
        Jvm.commandLine()
            .options("-XX:TieredStopAtLevel=1")
            .run("top", "" + service.pid(), "-m", "com.acme.soak.Work::attachedTo", "-d", "500ms");
    assertThat(top.succeeded().stdout()).contains(", complete");
    assertThat(Web.get(url)).doesNotContain("attachedTo");
    if (round % 10 == 1) {
      service.signal("STOP");
      Thread.sleep(2000);
      service.signal("CONT");
    }
    Thread.sleep(2000);
  }

  private static long scrapedCalls(String url) {
    try {
      String series = "tickmark_region_calls_total{region=\"work\"} ";
      return Web.get(url)
          .lines()
          .filter(line -> line.startsWith(series))
          .mapToLong(line -> (long) Double.parseDouble(line.substring(series.length())))
          .sum();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Compares the medians of the second quarter and the last. */
  private static String levels(List<long[]> samples) {
    if (samples.size() < ROUNDS_TO_LEVEL) {
      return "; too short to judge levels";
    }
    int quarter = samples.size() / 4;
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < RESOURCES.size(); i++) {
      long early = median(samples.subList(quarter, 2 * quarter), i);
      long late = median(samples.subList(3 * quarter, samples.size()), i);
      assertThat(late)
          .as(RESOURCES.get(i).name())
          .isLessThan(early + early / 10 + RESOURCES.get(i).slack());
      text.append(
          String.format(
              Locale.ROOT, "%n  %s: %,d, then %,d", RESOURCES.get(i).name(), early, late));
    }
    return text.toString();
  }

  private static long median(List<long[]> samples, int resource) {
    return samples.stream()
        .mapToLong(sample -> sample[resource])
        .sorted()
        .toArray()[samples.size() / 2];
  }
}
