package dev.tickmark.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -1                  | n/a
          0                   | 0 ns
          999                 | 999 ns
          1000                | 1.00 us
          99950               | 100 us
          999499              | 999 us
          999500              | 1.00 ms
          1500000000          | 1.50 s
          999500000000        | 1,000 s
          9223372036854775807 | 9,223,372,037 s
          """)
  void aDurationHasThreeDigitsAndTheUnitThatSuitsThem(long nanos, String text) {
    assertThat(Units.nanos(nanos)).isEqualTo(text);
  }

  @Test
  void theLocaleChangesNothing() {
    Locale usual = Locale.getDefault(Locale.Category.FORMAT);
    Locale.setDefault(Locale.Category.FORMAT, Locale.GERMANY);
    try {
      assertThat(Units.count(1_234_567) + " " + Units.nanos(1500)).isEqualTo("1,234,567 1.50 us");
    } finally {
      Locale.setDefault(Locale.Category.FORMAT, usual);
    }
  }

  @Test
  void whatATerminalWouldObeyIsEscapedAndOtherTextKept() {
    assertThat(Units.printable("\033[2J\n" + (char) 0x202e + "größe 時"))
        .isEqualTo("\\u001b[2J\\u000a\\u202egröße 時");
  }
}
