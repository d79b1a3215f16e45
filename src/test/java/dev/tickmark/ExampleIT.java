package dev.tickmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Jvm;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ExampleIT {
  @Test
  void theOrderPipelineRunsFromSourceAndCountsEveryCall() {
    String classPath =
        Artifacts.libraryWithDependencies().stream()
            .map(Path::toString)
            .collect(joining(File.pathSeparator));
    Jvm example = Jvm.launching("-cp", classPath, "src/examples/java/OrderPipeline.java");

    assertThat(example.run().succeeded().stdout())
        .containsPattern("100,000 +100 .* order\n")
        .containsPattern("100,000 +0 .* order.parse\n")
        .containsPattern("99,900 +0 .* order.price\n")
        .containsPattern("99,900 +0 .* shipping.queued\n")
        .doesNotContain("n/a");
  }
}
