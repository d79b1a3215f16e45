package dev.tickmark.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tickmark.trace.Tracing;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @TempDir Path folder;

  @Test
  void defaultsAreSafe() {
    Options options = parse("methods=a.B");

    assertThat(options.budget()).hasValue(0.05);
    assertThat(options.interval()).hasSeconds(1);
    assertThat(options.tracing()).isEqualTo(Tracing.OFF);
    assertThat(options.prometheus()).isNull();
    assertThat(options.isRecording()).isTrue();
    assertThat(parse("methods=a.B,prometheus=9404").isRecording()).isFalse();
  }

  @Test
  void optionsAreReadAsPeopleTypeThem() {
    Options options =
        parse(
            " Methods = a.B::c(int, long); d.E ,methods=f.G,BUDGET=2.5%,Max-Size=1 GB,slow='1.5 MS',trace=TRUE,output=\"a,b.tmk\",");

    assertThat(options.text().list(Key.METHODS)).containsExactly("a.B::c(int, long)", "d.E", "f.G");
    assertThat(options.budget()).hasValue(0.025);
    assertThat(options.maxBytes()).isEqualTo(1L << 30);
    assertThat(options.slow()).hasNanos(1_500_000);
    assertThat(options.tracing()).isEqualTo(Tracing.ALL);
    assertThat(options.output()).hasFileName("a,b.tmk");
    assertThat(parse(options.text().toString()).text()).hasToString(options.text().toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "method=a.B | is not an option: use methods,",
        "methods=a.B,c.D | commas separate options",
        "budget=5 | budget: '5' is not a percentage",
        "interval=5 | interval: '5' is not a duration",
        "interval=1ms | from 10 ms to a day",
        "slow=1ms,slow=2ms | slow is both",
        "output= | output has no value",
        "trace=maybe | true, false or recent",
        "prometheus=99999 | a port or an address",
        "maxsize=1kb | under the least",
        "config=none.properties | no such file"
      })
  void aBadOptionIsNamedWithItsFix(String arguments, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(arguments))
        .withMessageContaining(message);
  }

  @Test
  void aFileSavedOnWindowsIsReadAndArgumentsComeFirst() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a"),
            "\ufeff# notes\r\n\r\n  tickmark.Methods : a.B, c.D  \r\nmethods=e.F\r\nslow=2ms\r\nbudget=1%\r\n");

    Options options = parse("budget=off,config=" + file);

    assertThat(options.text().list(Key.METHODS)).containsExactly("a.B", "c.D", "e.F");
    assertThat(options.slow()).hasMillis(2);
    assertThat(options.budget()).isEmpty();
  }

  @Test
  void aFileInAnotherEncodingIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "methods=a.B", StandardCharsets.UTF_16);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse("config=" + file))
        .withMessageContaining("not UTF-8");
  }

  private static Options parse(String arguments) {
    return Options.of(OptionText.ofArguments(arguments).withSurroundings());
  }
}
