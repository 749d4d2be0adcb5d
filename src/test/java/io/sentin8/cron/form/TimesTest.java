package io.sentin8.cron.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private final Times times = new Times(ZoneId.of("Europe/Berlin"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2030-01-31                 | false | 2030-01-30T23:00:00Z
            2030-03-31                 | true  | 2030-03-31T21:59:59.999999Z
            2030-01-31 23:59:59        | true  | 2030-01-31T22:59:59.999999Z
            ' 2030-01-31  9:05 '       | true  | 2030-01-31T08:05:00Z
            2030-01-31t09:00:01.5      | false | 2030-01-31T08:00:01.500Z
            2030-01-31 09:00 utc       | false | 2030-01-31T09:00:00Z
            2030-10-27 02:30:00 +01:00 | false | 2030-10-27T01:30:00Z
            """)
    void aTimeIsReadAsPeopleTypeIt(String text, boolean end, Instant expected) {
        assertThat(times.parse(text, end)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2030-03-31 02:30 | does not exist in Europe/Berlin
            2030-10-27 02:30 | add +02:00 for the first, or +01:00 for the second
            2030-02-30       | is not a time
            31.01.2030       | is not a time
            """)
    void anUnclearTimeIsRefusedWithTheCause(String text, String cause) {
        assertThatThrownBy(() -> times.parse(text, false)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2030-10-27T00:30:00Z", "2030-10-27T01:30:00Z", "2030-06-01T12:00:00Z"})
    void whatAnInputShowsReadsBackTheSame(Instant instant) {
        assertThat(times.parse(times.typed(instant), false)).isEqualTo(instant);
    }
}
