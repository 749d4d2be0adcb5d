package io.sentin8.cron.lifecycle;

import static io.sentin8.cron.testing.Documents.fields;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClockChangesTest {
    private static final String NOON_IN_BERLIN = "'cron_expression': '0 12 * * *', 'timezone': 'Europe/Berlin'";

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aClockThatStepsBackRepeatsNoSlot() {
        UUID id = rig.create(Rig.EVERY_MINUTE);
        Stream.of("10:01:00", "10:02:00", "10:00:40", "10:01:00").forEach(rig::tickAt);
        rig.patch(id, "'cron_expression': '*/1 * * * *'");
        rig.patch(id, "'status': 'paused'");
        rig.patch(id, "'status': 'active'");
        Stream.of("10:02:00", "10:03:00").forEach(rig::tickAt);

        assertThat(rig.history()).containsExactly("10:01:00 completed", "10:02:00 completed", "10:03:00 completed");
        assertThat(rig.owner.calls()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({
        "null, 2100-01-04T12:00:00Z, 2100-01-04T11:00:00Z", // the old rules were an hour late
        "null, 2100-01-04T10:30:00Z, 2100-01-04T11:00:00Z",
        "'''2100-01-04T10:00:00Z''', 2100-01-05T10:00:00Z, 2100-01-05T11:00:00Z" // today's noon has fired, an hour
        // early
    })
    void newZoneRulesMoveTheNextFireAndNeitherLoseNorRepeatOne(String last, String stored, String expected) {
        UUID id = rig.create(NOON_IN_BERLIN);
        TestDatabase.execute(
                "update cron.schedule_state set last_slot = %s, next_slot = '%s', due_at = '%2$s', wake_at = '%2$s'"
                        .formatted(last, stored));
        update("2100a");

        assertThat(fields(rig.schedule(id), "next_run_at")).isEqualTo(expected);
    }

    @Test
    void onlyTheNewestRulesAreAppliedAndAgainWhileOlderOnesAreAbout() {
        UUID id = rig.create(NOON_IN_BERLIN);
        String asByOtherRules =
                "update cron.schedule_state set next_slot = '2100-01-04T12:00:00Z', due_at = '2100-01-04T12:00:00Z'";
        update("2100b");
        TestDatabase.execute(asByOtherRules);
        update("2100b");
        update("2100a");
        assertThat(fields(rig.schedule(id), "next_run_at")).isEqualTo("2100-01-04T12:00:00Z");

        update("2100b");
        assertThat(fields(rig.schedule(id), "next_run_at")).isEqualTo("2100-01-04T11:00:00Z");
    }

    private void update(String version) {
        try (Database database = Database.forRequests(TestDatabase.SERVICE, 1)) {
            new ZoneUpdate(database, rig.transactions(), version).run(() -> false);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "est, EST, 17",
        "MST, MST, 19",
        "HST, HST, 22",
        "ROC, ROC, 04",
        "gmt+0, GMT+0, 12",
        "GMT-0, GMT-0, 12",
        "Factory, Factory, 12"
    })
    void anIanaNameThatJavaLacksKeepsItsSpellingAndItsOffsetInSummer(String typed, String name, String hour) {
        String definition = "'name': 'noon', 'cron_expression': '0 12 1 7 *', 'timezone': '" + typed + "'";
        UUID id = rig.create(definition);

        assertThat(fields(rig.schedule(id), "timezone", "next_run_at"))
                .isEqualTo(name + " 2100-07-01T" + hour + ":00:00Z");
        assertThat(rig.create(definition)).isEqualTo(id);
        rig.setTime(Instant.parse("2100-07-01T" + hour + ":00:00Z"));
        rig.tick();
        assertThat(rig.owner.calls()).hasSize(1);
    }
}
