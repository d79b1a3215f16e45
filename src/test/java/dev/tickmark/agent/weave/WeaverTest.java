package dev.tickmark.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each of the {@link WeaverScenarios} in a new JVM that verifies the JDK's classes too. */
class WeaverTest {
  static Stream<String> scenarios() {
    return Stream.of(WeaverScenarios.class.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .map(Method::getName)
        .sorted();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("scenarios")
  void inARealJvm(String scenario, @TempDir Path folder) throws IOException {
    Outcome outcome =
        Jvm.launching("-cp", System.getProperty("java.class.path"), ScenarioAgent.class.getName())
            .options("-javaagent:" + agentJar(folder), "-XX:TieredStopAtLevel=1", "-Xshare:off")
            .options("-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal")
            .run(scenario)
            .succeeded();
    assertThat(outcome.stderr()).isEmpty();
  }

  private static Path agentJar(Path folder) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", ScenarioAgent.class.getName());
    attributes.putValue("Can-Retransform-Classes", "true");
    Path jar = folder.resolve("agent.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return jar;
  }
}
