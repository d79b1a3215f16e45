package dev.tickmark.agent.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.acme.weave.Book;
import com.acme.weave.Handler;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class SelectionTest {
  private static final ClassOutline BOOK = Outlines.of(Book.class);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          com.acme.weave.Book::match                  | match(int); match(Book$Page, long[])
          com.acme.*::matchA*                         | matchAll(Map$Entry, String[])
          ::cancel                                    | cancel()
          *.Book::cancel()                            | cancel()
          *.Book::match(int)                          | match(int)
          *.Book :: match ( Page , long [] )          | match(Book$Page, long[])
          *.Book::match(com.acme.weave.Book.Page, *)  | match(Book$Page, long[])
          *.Book::matchAll(Map.Entry, String...)      | matchAll(Map$Entry, String[])
          *.Book::expire(Date)                        | expire(java.util.Date); expire(java.sql.Date)
          *.Book::expire(java.sql.Date)               | expire(java.sql.Date)
          *.Book::<init>                              | <init>()
          *.Book::<clinit>                            | <clinit>()
          *.Book::lambda*                             | lambda$later$0()
          @com.acme.weave.Timed                       | cancel()
          @Timed                                      | cancel()
          """)
  void selectsExactly(String selector, String methods) {
    assertThat(rows(BOOK, Set.of(), selector))
        .map(row -> row.replace("com.acme.weave.Book::", ""))
        .containsExactlyInAnyOrder(methods.split("; "));
  }

  @ParameterizedTest
  @CsvSource({
    "Book",
    "com.acme.weave.Boo",
    "com.acme.weave",
    "*.Book::match()",
    "*.Book::match(nt)"
  })
  void doesNotSelectByPartOfAName(String selector) {
    assertThat(rows(BOOK, Set.of(), selector)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"com.acme.weave.Book.Page", "com.acme.weave.Book$Page", "com.*", "@Timed"})
  void selectsAWholeNestedClass(String selector) {
    assertThat(rows(Outlines.of(Book.Page.class), Set.of(), selector))
        .containsExactly("com.acme.weave.Book$Page::<init>()", "com.acme.weave.Book$Page::turn()");
  }

  @Test
  void aPlusSelectsImplementationsButNeitherBridgesNorAbstractMethods() {
    String selector = "com.acme.weave.Handler+::handle";
    assertThat(rows(Outlines.of(Handler.Leaf.class), Set.of(Handler.class.getName()), selector))
        .containsExactly("com.acme.weave.Handler$Leaf::handle(String)");
    assertThat(rows(Outlines.of(Handler.class), Set.of(), selector)).isEmpty();
  }

  @Test
  void aRowNameSelectsJustThatRow() {
    assertThat(rows(BOOK, Set.of(), "com.acme.weave.Book"))
        .hasSize(11)
        .allSatisfy(row -> assertThat(rows(BOOK, Set.of(), row)).containsExactly(row));
  }

  @Test
  void exclusionsRemoveMethodsAndWholeClasses() {
    assertThat(rows(BOOK, Set.of(), "::match*", "::match(int)", "::*All")).hasSize(1);
    Selection selection = Selection.parse(List.of("com.acme.*"), List.of("*$*"));
    assertThat(selection.mayMatch("com.acme.Book", Set.of())).isTrue();
    assertThat(selection.mayMatch("com.acme.Book$Page", Set.of())).isFalse();
    assertThat(selection.mayMatch("com.acmeish.Book", Set.of())).isFalse();
  }

  @Test
  void helpersAreSkippedAndReturnTypesTellTwinsApart() {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, 0, "Odd", null, "java/lang/Object", null);
    writer.visitMethod(Opcodes.ACC_SYNTHETIC, "$jacocoInit", "()[Z", null, null);
    writer.visitMethod(0, "a", "()I", null, null);
    writer.visitMethod(0, "a", "()J", null, null);
    assertThat(rows(ClassOutline.of(new ClassReader(writer.toByteArray())), Set.of(), "Odd"))
        .containsExactly("Odd::a(): int", "Odd::a(): long");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                   | needs a class name at column 1
          *                    | matches every method in the JVM
          *.*::*               | matches every method in the JVM
          ::*                  | matches every method in the JVM
          java.lang.Object+    | matches every method in the JVM
          com.acme.            | needs a name or * after the dot
          com/acme/Book        | write names with dots
          Book#match           | put :: before a method
          Book.match(int)      | put :: before a method
          Book::               | needs a method name
          Book::new            | write ::<init>
          Book::match(int      | needs a comma or )
          Book::match(int n)   | without names or generics
          Book::match(List<T>) | without names or generics
          Book::a,Book::b      | put ; between selectors
          @Timed::match        | an annotation stands alone
          """)
  void anErrorNamesTheSelectorAndTheFix(String selector, String advice) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Selection.parse(List.of(selector), List.of()))
        .withMessageContainingAll("'" + selector + "'", advice);
  }

  @Test
  void limitsAreRefusedBriefly() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Selection.parse(List.of("a".repeat(1_000_000)), List.of()))
        .withMessageMatching(".{1,300}longer than 1000 characters.*");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Selection.parse(Collections.nCopies(1_001, "a"), List.of()))
        .withMessageContaining("more than 1000 selectors");
  }

  private static List<String> rows(
      ClassOutline type, Set<String> supertypes, String selector, String... exclude) {
    Selection selection = Selection.parse(List.of(selector), List.of(exclude));
    return selection.select(selection.selectors().get(0), type, supertypes).stream()
        .map(type::rowName)
        .toList();
  }
}
