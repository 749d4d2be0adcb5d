package io.sentin8.cron.feed;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.event.Outbox;
import io.sentin8.cron.event.Snapshot;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class EventsTest {
    private static final String BREAK_OUTBOX =
            "alter table cron.event_batch add constraint broken check (false) not valid";

    @RegisterExtension
    final Rig rig = new Rig();

    @AfterEach
    void mendOutbox() {
        TestDatabase.execute("alter table cron.event_batch drop constraint if exists broken");
    }

    @Test
    void anEventIsACloudEventThatNeedsNoLookUp() {
        UUID id = rig.create("'name': 'report', 'payload': [1], " + EVERY_MINUTE);
        rig.tickAt("10:01:00");

        assertThat(each(
                        rig.events(),
                        "specversion",
                        "source",
                        "type",
                        "subject",
                        "time",
                        "data/status",
                        "data/payload"))
                .containsExactly(
                        "1.0 /sentin8/cron/prod sentin8:cron:schedule:created " + id
                                + " 2100-01-04T10:00:30Z active [1]",
                        "1.0 /sentin8/cron/prod sentin8:cron:schedule:completed " + id
                                + " 2100-01-04T10:01:00Z completed [1]");
    }

    @ParameterizedTest
    @CsvSource({"200, false", "200, true", "500, false"})
    void anEventSaysAllThatTheHistorySaysOfItsJobEvenAfterTheJobIsGone(int firstStatus, boolean byHand) {
        UUID id = rig.create("'payload': {'n': 1}, 'retry_base_ms': 100, 'run_at': '2100-01-04T10:01:00.000123Z'");
        rig.owner.answers(firstStatus, "");
        if (byHand) {
            rig.run(id);
            rig.tick();
        } else {
            rig.tickAt("10:01:01.000456");
            rig.owner.answers(200, "");
            rig.tickAt("10:01:02");
        }
        ObjectNode job = (ObjectNode) rig.jobs().get(0);
        TestDatabase.execute("delete from cron.ended_job");

        ObjectNode told =
                (ObjectNode) rig.events().get(firstStatus == 200 ? 1 : 2).path("data");

        assertThat(told.remove("payload").toString()).isEqualTo("{\"n\":1}");
        assertThat(told.remove("job_id")).isEqualTo(job.path("id"));
        Stream.of(job, told).forEach(each -> ((ObjectNode) each.at("/attempts/0")).remove("response_body"));
        assertThat(told).isEqualTo(job);
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 128, 1_000})
    void pagesOfAnyLengthHaveEachEventOnceAndUnderTheSameId(int limit) {
        rig.createMany(rig.access, 300, EVERY_MINUTE);
        rig.tickAt("10:01:00");
        Feed feed = new Feed(rig.transactions());
        List<JsonNode> paged = new ArrayList<>();

        for (JsonNode page = shown(feed.read(rig.access, query("limit=" + limit)));
                !items(page).isEmpty();
                page = shown(feed.read(rig.access, query("limit=" + limit, "cursor=" + fields(page, "next_cursor"))))) {
            assertThat(items(page)).hasSize(Math.min(limit, 600 - paged.size()));
            paged.addAll(items(page));
        }

        assertThat(each(paged, "id")).hasSize(600).doesNotHaveDuplicates();
        assertThat(paged).isEqualTo(rig.events());
    }

    @Test
    void aRelayThatIsSetUpLateBeginsWithTheOldestEventThatIsLeft() {
        rig.createMany(rig.access, 5, EVERY_MINUTE);
        rig.setTime(Rig.time("10:00:30").plus(Duration.ofDays(31)));
        rig.node().removeExpired();
        rig.createMany(rig.access, 3, EVERY_MINUTE);
        rig.events();
        List<Long> positions = new ArrayList<>();

        rig.transactions()
                .run(
                        rig.access.as(Role.READ),
                        tx -> EventReader.read(tx, 0, 2, (event, whole) -> positions.add(event.position())));

        assertThat(positions).containsExactly(6L, 7L);
    }

    @Test
    void aChangeWhoseEventCannotBeWrittenIsRolledBack() {
        UUID id = rig.create(EVERY_MINUTE);
        JsonNode before = rig.schedule(id);
        TestDatabase.execute(BREAK_OUTBOX);

        assertThatThrownBy(() -> rig.create(EVERY_MINUTE)).hasMessageContaining("broken");
        assertThatThrownBy(() -> rig.patch(id, "'status': 'paused'")).hasMessageContaining("broken");
        assertThatThrownBy(() -> rig.delete(id)).hasMessageContaining("broken");

        assertThat(items(shown(new Catalogue(rig.transactions()).list(rig.access, query()))))
                .containsExactly(before);
        assertThat(audit("schedule_id=" + id)).hasSize(1);
    }

    @Test
    void aResultWhoseEventCannotBeWrittenIsKeptUntilItCan() {
        rig.create(EVERY_MINUTE);
        TestDatabase.execute(BREAK_OUTBOX);

        assertThat(rig.tickAt("10:01:00").errors()).isOne();
        assertThat(rig.history()).containsExactly("10:01:00 running");

        mendOutbox();
        rig.tickAt("10:01:40");
        assertThat(rig.history()).containsExactly("10:01:00 completed");
        assertThat(rig.owner.calls()).hasSize(1);
    }

    @Test
    void aReaderMissesNoEventOfASlowTransaction() {
        Feed feed = new Feed(rig.transactions());
        JsonNode firstPage = rig.transactions().write(rig.access.as(Role.WRITE), slow -> {
            Outbox outbox = new Outbox(slow);
            outbox.add(
                    EventType.SCHEDULE_UPDATED,
                    slow.key(UUID.randomUUID()),
                    Snapshot.of(new JsonObject().put("name", "slow")));
            outbox.save();
            rig.create("'name': 'fast', " + EVERY_MINUTE);
            return shown(feed.read(rig.access, query()));
        });

        JsonNode secondPage = shown(feed.read(rig.access, query("cursor=" + fields(firstPage, "next_cursor"))));
        JsonNode end = shown(feed.read(rig.access, query("cursor=" + fields(secondPage, "next_cursor"))));

        assertThat(each(items(firstPage), "data/name")).containsExactly("fast");
        assertThat(each(items(secondPage), "data/name")).containsExactly("slow");
        assertThat(fields(end, "items", "next_cursor")).isEqualTo("[] " + fields(secondPage, "next_cursor"));
    }

    @Test
    void aCursorFromAnotherEnvironmentOrListIsRefused() {
        Feed feed = new Feed(rig.transactions());
        String cursor = "cursor=" + fields(shown(feed.read(rig.access, query())), "next_cursor");

        assertThat(Rig.refusal(() -> feed.read(new Access(Rig.OPERATOR, new Environment("other")), query(cursor))))
                .startsWith("400 cursor");
        assertThat(Rig.refusal(() -> audit(cursor))).startsWith("400 cursor");
    }

    @Test
    void theJournalSaysWhoDidWhatWithBeforeAndAfter() {
        UUID id = rig.create(EVERY_MINUTE + ", 'status': 'paused', 'resume_at': '2100-01-04T10:00:50Z'");
        rig.setTime("10:00:40");
        rig.patch(id, "'max_retries': 5");
        rig.tickAt("10:00:50");

        assertThat(each(audit("schedule_id=" + id), "at", "actor", "action", "before/max_retries", "after/max_retries"))
                .containsExactly(
                        "2100-01-04T10:00:50Z sentin8-cron schedule:resumed 5 5",
                        "2100-01-04T10:00:40Z operator schedule:updated 3 5",
                        "2100-01-04T10:00:30Z operator schedule:created - 3");
        assertThat(each(audit("actor=operator", "from=2100-01-04T10:00:31Z"), "action"))
                .containsExactly("schedule:updated");
    }

    private List<JsonNode> audit(String... filters) {
        return items(shown(new Journal(rig.transactions()).read(rig.access, query(filters))));
    }
}
