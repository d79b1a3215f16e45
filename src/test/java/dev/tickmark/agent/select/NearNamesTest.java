package dev.tickmark.agent.select;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.weave.Book;
import com.acme.weave.Handler;
import com.acme.weave.Timed;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NearNamesTest {
  private static final List<ClassOutline> CLASSES =
      Stream.of(Book.class, Handler.class, Timed.class).map(Outlines::of).toList();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          com.acme.weave.Bok::match        | com.acme.weave.Book::match
          com.acme.weave.book              | com.acme.weave.Book
          Book::match                      | com.acme.weave.Book::match
          org.other.Book                   | com.acme.weave.Book
          com.acne.*                       | com.acme.weave.Book
          com.acme.weave                   | com.acme.weave.*
          com.acme.weave.Book.cancel       | com.acme.weave.Book::cancel
          com.acme.weave.Book::cancle      | com.acme.weave.Book::cancel()
          com.acme.weave.Book::cancel(int) | com.acme.weave.Book::cancel()
          ::cancell                        | com.acme.weave.Book::cancel()
          com.acme.weave.Handler::handle   | com.acme.weave.Handler+::handle(Object)
          com.acme.weave.Handlr+           | com.acme.weave.Handler+
          @Timd                            | @com.acme.weave.Timed
          """)
  void theLikeliestMeaningComesFirst(String typed, String meant) {
    assertThat(suggest(typed)).startsWith(meant);
  }

  @Test
  void nothingIsSuggestedWhenNothingIsNear() {
    assertThat(suggest("org.example.Warehouse")).isEmpty();
    assertThat(suggest("com.acme.weave.Book::reconcile")).isEmpty();
  }

  private static List<String> suggest(String text) {
    Selector selector = SelectorParser.parse(text);
    return NearNames.suggest(
        selector,
        CLASSES.stream().filter(type -> NearNames.covers(selector, type.name())).toList(),
        CLASSES.stream().map(ClassOutline::name).toList());
  }
}
