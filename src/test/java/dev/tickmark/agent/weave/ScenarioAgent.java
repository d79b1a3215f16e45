package dev.tickmark.agent.weave;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;

/** The agent and main class of a JVM that runs one scenario. It also notes retransformations. */
public final class ScenarioAgent implements ClassFileTransformer {
  static Instrumentation instrumentation;

  /** The names of the classes that have been retransformed. */
  final List<String> retransformed = new ArrayList<>();

  /** A class whose retransformation the JVM will refuse. */
  Class<?> spoiled = void.class;

  private ScenarioAgent() {}

  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
  }

  public static void main(String[] arguments) throws ReflectiveOperationException {
    ScenarioAgent agent = new ScenarioAgent();
    WeaverScenarios scenarios = new WeaverScenarios(agent);
    instrumentation.addTransformer(agent, true);
    WeaverScenarios.class.getMethod(arguments[0]).invoke(scenarios);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> loaded, ProtectionDomain domain, byte[] bytes) {
    if (loaded != null) {
      retransformed.add(loaded.getName());
    }
    return loaded == spoiled ? new byte[16] : null;
  }
}
