package io.sentin8.cron.callback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sentin8.cron.problem.InvalidValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CallbackUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HTTPS://Billing.Internal:443/ | /run         | https://billing.internal       | true
            http://my_service:8080        | /run         | http://my_service:8080/        | true
            http://[::1]:81/a             | /%62?q=/../  | http://[::1]:81/a/b            | true
            http://a/app                  | /run         | http://a/ap                    | false
            http://a.evil.test            | /run         | http://a                       | false
            http://a:81                   | /run         | http://a                       | false
            https://a                     | /run         | http://a                       | false
            http://a                      | /app%2Fadmin | http://a/app                   | false
            """)
    void aUrlLiesUnderAPrefixOnlyBySchemeHostPortAndWholeSegments(
            String base, String path, String prefix, boolean under) {
        CallbackUrl url = CallbackUrl.base(base).resolve(CallbackUrl.checkedPath(path));

        assertThat(url.prefixes().contains(CallbackUrl.base(prefix).address())).isEqualTo(under);
    }

    @Test
    void aPathOfTooManySegmentsIsRefused() {
        assertThatThrownBy(() -> CallbackUrl.checkedPath("/a".repeat(25)))
                .hasMessageContaining("at most 24 path segments");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "billing",
                "ftp://a",
                "http://",
                "http://a:0",
                "http://a:70000",
                "http://u@a",
                "http://a?x",
                "http://a#x",
                "http://a/../b",
                "http://a/b c",
                "http://bücher.test",
                "http://a\\@b",
                "http://a/%zz"
            })
    void aDoubtfulBaseIsRefused(String base) {
        assertThatThrownBy(() -> CallbackUrl.base(base)).isInstanceOf(InvalidValue.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run",
                "@evil.test/",
                "//evil.test/",
                "/a/../b",
                "/a/%2e%2E/b",
                "/a/..;/b",
                "/a%2F..%2Fb",
                "/%252e%252e/",
                "/.",
                "/a\r\nX: y"
            })
    void aPathThatCouldLeaveItsPrefixIsRefused(String path) {
        assertThatThrownBy(() -> CallbackUrl.checkedPath(path)).isInstanceOf(InvalidValue.class);
    }
}
