package dev.tickmark.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.weave.Book;
import com.acme.weave.Exits;
import com.acme.weave.Handler;
import dev.tickmark.agent.select.Selection;
import dev.tickmark.agent.weave.Matches.Cause;
import dev.tickmark.agent.weave.Matches.Unmatched;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** Each public method is a test, which {@link WeaverTest} runs in a JVM of its own. */
public final class WeaverScenarios {
  private static final String BOOK = "com.acme.weave.Book";
  private static final String MATCH = BOOK + "::match(int)";
  private static final String CANCEL = BOOK + "::cancel()";

  private final Weaver weaver = new Weaver(ScenarioAgent.instrumentation, CountingProbes.class);
  private final ScenarioAgent agent;

  WeaverScenarios(ScenarioAgent agent) {
    this.agent = agent;
  }

  public void selectionsShareOneProbeUntilTheLastCloses() {
    Weave first = add(MATCH);
    assertThat(countedCalls()).containsExactly(1, 0);
    Weave same = add(MATCH);
    assertThat(agent.retransformed).isEmpty();
    Weave wider = add(MATCH, "@com.acme.weave.Timed");
    assertThat(countedCalls()).containsExactly(1, 1);
    assertThat(first.includes(CANCEL)).isFalse();
    assertThat(same.matches().methods()).containsExactly(MATCH);
    first.close();
    wider.close();
    assertThat(countedCalls()).containsExactly(1, 0);
    same.close();
    same.close();
    assertThat(countedCalls()).containsExactly(0, 0);
  }

  public void onlyClassesThatMatchAreRetransformedAndNoneIsLoaded() {
    countedCalls();
    Exits.nothing();
    List<String> before = loadedClasses("com.acme.");
    add("com.acme.*::cancel", "com.acme.*::typo").matches();
    assertThat(agent.retransformed).containsExactly(BOOK);
    assertThat(loadedClasses("com.acme.")).hasSameElementsAs(before);
  }

  public void transformingLoadsNoClassOfOursOrOfAsm() {
    add("com.sun.tools.javac.*", "com.acme.*", "gen.*", "@Timed");
    Assembler big = new Assembler("gen/Big", Opcodes.V17, true).idle("full", 65_530);
    isolated(new Assembler("Unselected", Opcodes.V17, true).idle("run", 1));
    countedCalls();
    List<String> ours = loadedClasses("dev.tickmark.");
    List<String> asm = loadedClasses("org.objectweb.");
    isolated(big);
    ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.out, "--help");
    assertThat(loadedClasses("dev.tickmark.")).hasSameElementsAs(ours);
    assertThat(loadedClasses("org.objectweb.")).hasSameElementsAs(asm);
  }

  public void removedProbesStayOutUntilRestoredOrUnwanted() {
    Weave first = add(BOOK);
    weaver.remove(List.of(MATCH));
    assertThat(countedCalls()).as("removed before it was matched").containsExactly(1, 1);
    weaver.remove(List.of(MATCH));
    Weave second = add(MATCH);
    assertThat(countedCalls()).containsExactly(0, 1);
    weaver.restore(List.of(MATCH));
    assertThat(countedCalls()).containsExactly(1, 1);
    weaver.remove(List.of(MATCH, CANCEL));
    first.close();
    assertThat(countedCalls()).containsExactly(0, 0);
    second.close();
    add(MATCH);
    assertThat(countedCalls()).containsExactly(1, 0);
  }

  public void aSecondAgentGetsABridgeOfItsOwn() {
    Weaver other = new Weaver(ScenarioAgent.instrumentation, CountingProbes.class);
    Weave theirs = other.prepare(Selection.parse(List.of(CANCEL), List.of()));
    theirs.start();
    add(MATCH);
    assertThat(countedCalls()).containsExactly(1, 1);
    theirs.close();
    assertThat(countedCalls()).containsExactly(1, 0);
  }

  public void aSupertypeWithNoClassFileIsFollowed() throws Throwable {
    Weave weave = add("java.io.Closeable+::run");
    RewritingLoader loader = new RewritingLoader(name -> false);
    loader.define(Assembler.anInterface("gen/Middle", "java/io/Closeable"));
    Assembler leaf = new Assembler("gen/Leaf", Opcodes.V17, true, "gen/Middle").idle("run", 1);
    RewritingLoader.call(loader.define(leaf.bytes()), "run");
    assertThat(returns("gen.Leaf::run()")).isOne();
    weave.close();
  }

  public void aDryRunListsAndChangesNothing() {
    countedCalls();
    Matches dry = weaver.dryRun(Selection.parse(List.of(BOOK), List.of()));
    assertThat(agent.retransformed).isEmpty();
    assertThat(countedCalls()).containsExactly(0, 0);
    assertThat(dry).isEqualTo(add(BOOK).matches());
  }

  public void implementationsAreFoundBeforeTheirSupertypesLoad() {
    Weave weave = add("com.acme.weave.Handler+::handle");
    long before = weave.revision();
    Handler<String> handler = new Handler.Leaf();
    handler.handle("through the bridge method");
    assertThat(returns("com.acme.weave.Handler$Leaf::handle(String)")).isOne();
    assertThat(weave.revision()).isGreaterThan(before);
  }

  public void aLoaderThatHidesEverythingIsTimedAndThenCollected() throws Throwable {
    Class<?> early = isolated(new Assembler("gen/Early", Opcodes.V17, true).idle("run", 1));
    Weave weave = add("gen.*");
    Class<?> late = isolated(new Assembler("gen/Late", Opcodes.V1_2, false).idle("run", 1));
    RewritingLoader.call(early, "run");
    RewritingLoader.call(late, "run");
    assertThat(List.of(returns("gen.Early::run()"), returns("gen.Late::run()"))).containsOnly(1);
    WeakReference<ClassLoader> loader = new WeakReference<>(late.getClassLoader());
    late = null;
    System.gc();
    assertThat(loader.get()).isNull();
    weave.close();
  }

  public void classesThatCannotBeChangedAreReportedAndSpoilNoOthers() {
    countedCalls();
    agent.spoiled = Exits.class;
    Weave weave = add("com.acme.*::nothing", MATCH, "gen.*");
    isolated(new Assembler("gen/Big", Opcodes.V17, true).idle("full", 65_530).idle("fits", 1));
    assertThatThrownBy(() -> isolated("gen.Future", new Assembler("gen/Future", 200, false)))
        .isInstanceOf(UnsupportedClassVersionError.class);
    assertThat(countedCalls()).containsExactly(1, 0);
    assertThat(weave.matches().methods()).containsExactly(MATCH, "gen.Big::fits()");
    assertThat(weave.matches().refused())
        .containsOnlyKeys("com.acme.weave.Exits::nothing()", "gen.Big::full()", "gen.Future");
  }

  public void unsafeMethodsAreRefusedWithAReason() {
    String[][] reasons = {
      {BOOK + "::flush()", "native"},
      {BOOK + "$Clerk::getId()", "Thread.getId"},
      {"java.lang.StringBuilder::toString()", "JIT"},
      {"java.lang.ThreadLocal", "the probes"},
      {Weaver.class.getName(), "part of Tickmark"}
    };
    Weave weave = add(Stream.of(reasons).map(reason -> reason[0]).toArray(String[]::new));
    assertThat(List.of(new Book(), new Book.Clerk())).hasSize(2);
    Matches matches = weave.matches();
    assertThat(matches.methods()).isEmpty();
    assertThat(matches.unmatched()).isEmpty();
    Stream.of(reasons).forEach(it -> assertThat(matches.refused().get(it[0])).contains(it[1]));
  }

  public void theJdkCanBeTimedWhole() {
    Weave weave = add("java.*", "jdk.*", "sun.*");
    String compile = "java.util.regex.Pattern::compile(String)";
    returns(compile);
    assertThat(Pattern.compile("a+").matcher("aa").matches()).isTrue();
    assertThat(returns(compile)).isOne();
    assertThat(weave.includes("java.util.HashMap::resize()")).isTrue();
    assertThat(weave.matches().refused().values()).noneMatch(reason -> reason.contains("Error"));
    weave.close();
  }

  public void aSelectorThatMatchesNothingIsExplained() {
    countedCalls();
    List<String> selectors =
        List.of(BOOK + "::cancle", "com.acme.weave.Exitts", "*.Exits", MATCH, "*.weave.Handler+");
    assertThat(start(Selection.parse(selectors, List.of(MATCH))).matches().unmatched())
        .containsExactly(
            new Unmatched(BOOK + "::cancle", Cause.NOT_FOUND, List.of(CANCEL)),
            new Unmatched(
                "com.acme.weave.Exitts", Cause.NOT_FOUND, List.of("com.acme.weave.Exits")),
            new Unmatched("*.Exits", Cause.NOT_LOADED_YET, List.of()),
            new Unmatched(MATCH, Cause.EXCLUDED, List.of()),
            new Unmatched("*.weave.Handler+", Cause.NOT_LOADED_YET, List.of()));
  }

  public void matchingStopsAtTheCap() {
    Weave weave = add("gen.*");
    for (int i = 0; i <= Weaver.MAX_METHODS / 100; i++) {
      Assembler type = new Assembler("gen/Many" + i, Opcodes.V17, false);
      for (int method = 0; method < 100; method++) {
        type.idle("m" + method, 1);
      }
      isolated(type);
    }
    assertThat(weave.matches().capped()).isTrue();
    assertThat(weave.matches().methods()).hasSize(Weaver.MAX_METHODS);
  }

  private Weave add(String... selectors) {
    return start(Selection.parse(List.of(selectors), List.of()));
  }

  private Weave start(Selection selection) {
    Weave weave = weaver.prepare(selection);
    weave.start();
    return weave;
  }

  /** Calls {@code match} and {@code cancel} once each, and says how often each was counted. */
  private static List<Integer> countedCalls() {
    Book book = new Book();
    assertThat(book.match(1) + book.cancel()).isEqualTo(2);
    return List.of(returns(MATCH), returns(CANCEL));
  }

  private static List<String> loadedClasses(String prefix) {
    Class<?>[] loaded = ScenarioAgent.instrumentation.getAllLoadedClasses();
    return Stream.of(loaded)
        .map(Class::getName)
        .filter(name -> name.startsWith(prefix) && !name.contains("$$Lambda"))
        .toList();
  }

  private static int returns(String row) {
    return CountingProbes.take(row).returned();
  }

  private static Class<?> isolated(Assembler assembler) {
    return isolated(null, assembler);
  }

  /** Defines a class that has no resource, in a loader that sees only the JDK. */
  private static Class<?> isolated(String name, Assembler assembler) {
    byte[] bytes = assembler.bytes();
    return new ClassLoader(null) {
      final Class<?> defined = defineClass(name, bytes, 0, bytes.length);
    }.defined;
  }
}
