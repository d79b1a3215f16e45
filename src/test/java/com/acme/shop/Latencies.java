package com.acme.shop;

import dev.tickmark.region.Region;
import java.io.IOException;
import java.util.Random;

/**
 * Records 10,000 seeded durations around a median in nanoseconds, and waits for its input to end.
 */
public final class Latencies {
  private Latencies() {}

  public static void main(String[] arguments) throws IOException {
    Region region = Region.named("request");
    Random random = new Random(1);
    for (int i = 0; i < 10_000; i++) {
      region.recordNanos(
          (long) (Long.parseLong(arguments[0]) * Math.exp(0.5 * random.nextGaussian())));
    }
    System.in.readAllBytes();
  }
}
