/**
 * Hardware timers for production JVMs. Start at {@link dev.tickmark.region.Region} to time code, or
 * at {@link dev.tickmark.clock.Cycles} for the clock alone.
 */
@SuppressWarnings("requires-automatic") // Several dependencies have no module descriptor.
module dev.tickmark {
  exports dev.tickmark.clock;
  exports dev.tickmark.counter;
  exports dev.tickmark.micrometer;
  exports dev.tickmark.recording;
  exports dev.tickmark.region;
  exports dev.tickmark.trace;

  requires HdrHistogram;
  requires com.sun.jna;
  requires jdk.management;
  requires org.slf4j;
  requires static micrometer.core;
  requires static org.jspecify;

  // For the agent and the command line, which are compiled here but ship only in tickmark.jar.
  requires static ch.qos.logback.classic;
  requires static ch.qos.logback.core;
  requires static com.fasterxml.jackson.core;
  requires static com.fasterxml.jackson.jr.ob;
  requires static info.picocli;
  requires static io.prometheus.metrics.config;
  requires static io.prometheus.metrics.model;
  requires static io.prometheus.writer.text;
  requires static java.instrument;
  requires static org.objectweb.asm;
  requires static org.objectweb.asm.commons;

  uses dev.tickmark.counter.Library.Provider;
}
