package dev.tickmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.testing.Jvm;
import org.junit.jupiter.api.Test;

class ExampleIT {
  @Test
  void theOrderPipelineRunsFromSourceAndCountsEveryCall() {
    assertThat(Jvm.example("OrderPipeline").run().succeeded().stdout())
        .containsPattern("100,000 +100 .* order\n")
        .containsPattern("100,000 +0 .* order.parse\n")
        .containsPattern("99,900 +0 .* order.price\n")
        .containsPattern("99,900 +0 .* shipping.queued\n")
        .doesNotContain("n/a");
  }
}
