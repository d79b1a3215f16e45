package dev.tickmark.agent.select;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.weave.Book;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class SelectorFuzzTest {
  private static final ClassOutline BOOK = Outlines.of(Book.class);

  @Property(seed = "1", tries = 5_000)
  void aGlobAgreesWithARegularExpression(
      @ForAll @Chars({'a', 'b', '.', '$', '*'}) @StringLength(max = 6) String pattern,
      @ForAll @Chars({'a', 'b', '.', '$'}) @StringLength(max = 8) String name) {
    String regex = pattern.replace("$", "[$]").replace(".", "[.$]").replace("*", ".*");
    assertThat(new Glob(pattern).matches(name)).isEqualTo(name.matches(regex));
  }

  @Example
  void manyStarsDoNotBacktrack() {
    assertThat(new Glob("*a".repeat(400) + "b").matches("a".repeat(60_000))).isFalse();
  }

  @Property(seed = "2", tries = 5_000)
  void anyTextIsRefusedInOneCleanLineOrWorks(@ForAll("texts") String text) {
    Selector selector;
    try {
      selector = Selection.parse(List.of(text), List.of()).selectors().get(0);
    } catch (IllegalArgumentException e) {
      assertThat(e.getMessage()).matches("selector '\\P{Cc}*' \\P{Cc}+; \\P{Cc}+");
      return;
    }
    assertThat(BOOK.methods()).containsAll(selector.select(BOOK, Set.of()));
    List<String> near = NearNames.suggest(selector, List.of(BOOK), List.of(BOOK.name()));
    assertThat(Selection.parse(near, List.of()).selectors()).hasSameSizeAs(near);
  }

  @Provide
  Arbitrary<String> texts() {
    String pieces = "com|.|*|Book|::|match|(|)|,|int|[]|...|+|@|<init>| |$|:|<|\033|\n|é|\ud83d";
    return Arbitraries.of(pieces.split("\\|", -1))
        .list()
        .ofMaxSize(7)
        .map(parts -> String.join("", parts));
  }
}
