package io.sentin8.cron.lifecycle;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Saved;
import io.sentin8.cron.testing.Rig;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistrationTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void theSameDefinitionGivesTheStoredScheduleEvenIfPausedOrPast() {
        UUID id = rig.create("'name': 'once', 'run_at': '2100-01-04T10:01:00.1234561Z', 'payload': {'a': 1, 'b': 2}");
        rig.patch(id, "'status': 'paused'");
        rig.setTime("20:00:00");

        UUID again = rig.create(
                "'name': 'once', 'schedule_type': ' ONE_SHOT', 'run_at': '2100-01-04T11:01:00.1234561+01:00', 'max_retries': 3, 'payload': {'b': 2, 'a': 1}");

        assertThat(again).isEqualTo(id);
        assertThat(fields(rig.schedule(id), "status")).isEqualTo("paused");
        assertThat(refusal(() -> rig.create("'name': 'once', " + EVERY_MINUTE))).startsWith("409 name");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2100-02-01t09:00:00z",
                " 2100-02-01 09:00:00Z ",
                "2100-02-01T10:30:00+0130",
                "2100-02-01T04:00-05:00"
            })
    void anInstantIsReadAsPeopleTypeIt(String typed) {
        assertThat(fields(rig.schedule(rig.create("'run_at': '" + typed + "'")), "run_at"))
                .isEqualTo("2100-02-01T09:00:00Z");
    }

    @Test
    void instantsOfAnyYearAreStoredAsGiven() {
        String members = "'name': 'wide', 'starts_at': '0001-01-01T00:00:00Z', 'ends_at': '9999-12-31T23:59:59Z', "
                + EVERY_MINUTE;

        UUID id = rig.create(members);

        assertThat(fields(rig.schedule(id), "starts_at", "ends_at"))
                .isEqualTo("0001-01-01T00:00:00Z 9999-12-31T23:59:59Z");
        assertThat(rig.create(members)).isEqualTo(id);
        assertThat(fields(
                        rig.schedule(rig.create("'run_at': '9999-12-31T23:59:59Z', 'jitter_ms': 60000")),
                        "next_run_at"))
                .isEqualTo("9999-12-31T23:59:59Z");
    }

    @Test
    void manyHostsRegisteringAtOnceMakeOneSchedule() {
        Registration registration = new Registration(rig.transactions());
        String definition = rig.definition(EVERY_MINUTE);

        List<Saved<Schedule>> answers = race(12, host -> registration.create(rig.access, body(definition)));

        assertThat(answers).filteredOn(Saved::created).hasSize(1);
        assertThat(rig.eventTypes()).containsExactly("schedule:created");
    }

    @Test
    void aBatchIsAllOrNothingAndNamesEveryBadField() {
        String batch = "{'schedules': [%s, %s, %s]}"
                .formatted(
                        rig.definition(EVERY_MINUTE),
                        rig.definition(EVERY_MINUTE + ", 'max_retries': 101"),
                        rig.definition("'cron_expression': 'x'"));

        assertThat(refusal(() -> new Registration(rig.transactions()).createAll(rig.access, body(batch))))
                .startsWith("400")
                .contains("schedules[1].max_retries", "schedules[2].cron_expression");
        assertThat(rig.events()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'run_at': '2100-01-04T09:59:00Z'                                   | run_at: has passed
            'run_at': '2100-01-04T10:05:00'                                    | run_at: '2100-01-04T10:05:00' is not an RFC 3339
            'cron_expression': '@daily', 'ends_at': '2100-01-04T12:00:00Z'     | ends_at: leaves no future fire
            'cron_expression': '@daily', 'timezone': '+02:00'                  | timezone: '+02:00' is not an IANA
            'schedule_type': 'cron', 'cron_expression': '@daily', 'run_at': '' | run_at: does not go with
            'cron_expression': '@daily', 'colour': 'red'                       | colour: is unknown
            'cron_expression': '@daily', 'max_retries': '3'                    | max_retries: must be a whole number
            'cron_expression': '@daily', 'retry_base_ms': 99                   | retry_base_ms: must be a whole number from 100
            'cron_expression': '@daily', 'timeout_ms': 1e999999999             | timeout_ms: must be a whole number
            'cron_expression': '@daily', 'description': 'a\\u0000b'            | description: must not contain a NUL
            'cron_expression': '@daily', 'labels': {'a': 1}                    | labels.a: must be a string
            'cron_expression': '@daily', 'name': 'Has Spaces'                  | name: 'Has Spaces' is not a name
            'cron_expression': '@daily', 'status': 'finished'                  | status: 'finished' is not one of
            'cron_expression': '@daily', 'pause_reason': 'x'                   | pause_reason: goes only with
            'cron_expression': '@daily', 'target_config': {'base_url': 'http://a', 'token': 'x'} | target_config.token: is unknown
            'cron_expression': '@daily', 'target_config': {'base_url': 'http://u:p@a'}           | target_config.base_url: must not hold credentials
            'cron_expression': '@daily', 'target_config': {'base_url': 'http://other.test'}      | target_config.base_url: no target of this environment covers
            """)
    void aBadDefinitionNamesItsFieldAndStoresNothing(String members, String error) {
        assertThat(refusal(() -> rig.create(members))).startsWith("400 " + error);
        assertThat(rig.events()).isEmpty();
    }

    @Test
    void aPayloadMayBeAMebibyteAndThirtyTwoDeep() {
        rig.create(EVERY_MINUTE + ", 'payload': " + "[".repeat(32) + "]".repeat(32));
        rig.create(EVERY_MINUTE + ", 'payload': '" + "x".repeat((1 << 20) - 2) + "'");

        assertThat(refusal(() -> rig.create(EVERY_MINUTE + ", 'payload': " + "[".repeat(33) + "]".repeat(33))))
                .contains("payload", "32 deep");
        assertThat(refusal(() -> rig.create(EVERY_MINUTE + ", 'payload': '" + "x".repeat((1 << 20) - 1) + "'")))
                .contains("payload", "1 MiB");
    }
}
