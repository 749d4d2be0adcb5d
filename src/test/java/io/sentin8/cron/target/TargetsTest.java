package io.sentin8.cron.target;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.fleet.BulkPause;
import io.sentin8.cron.tenant.Saved;
import io.sentin8.cron.testing.Rig;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TargetsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aPutCreatesWithDefaultsAndThenReplaces() {
        Targets targets = new Targets(rig.transactions());

        Saved<Target> first =
                targets.put(rig.access, "billing", body("{'url_prefix': 'HTTPS://Billing.Internal:443/api/'}"), null);
        rig.setTime("11:00:00");
        Saved<Target> second = targets.put(
                rig.access,
                "billing",
                body("{'url_prefix': 'https://billing.internal', 'rate_per_second': 0.50}"),
                null);

        assertThat(List.of(first.created(), second.created())).containsExactly(true, false);
        assertThat(fields(shown(first.value()), "url_prefix", "audience", "max_concurrency"))
                .isEqualTo("https://billing.internal/api https://billing.internal 64");
        assertThat(fields(shown(targets.get(rig.access, "billing")), "rate_per_second", "created_at", "updated_at"))
                .isEqualTo("0.5 2100-01-04T10:00:30Z 2100-01-04T11:00:00Z");
        assertThat(each(items(shown(targets.list(rig.access, query()))), "name"))
                .containsExactly("billing", "owner");
    }

    @Test
    void aChangeOfAVersionThatIsGoneIsRefused() {
        Targets targets = new Targets(rig.transactions());
        String read = targets.get(rig.access, "owner").version();
        Function<String, Runnable> put = version ->
                () -> targets.put(rig.access, "owner", body("{'url_prefix': 'https://other.internal'}"), version);
        put.apply(read).run();

        assertThat(refusal(put.apply(read))).startsWith("412 The target has changed");
        assertThat(refusal(() -> targets.delete(rig.access, "owner", read))).startsWith("412");
        targets.delete(rig.access, "owner", targets.get(rig.access, "owner").version());
        assertThat(refusal(put.apply("*"))).isEqualTo("412 The target has been deleted since it was read");
    }

    @Test
    void twoTargetsCannotShareAPrefix() {
        assertThat(refusal(() -> rig.target(rig.access, "twin", "'url_prefix': '" + rig.owner.url() + "/'")))
                .startsWith("409 url_prefix");
    }

    @Test
    void aTargetCannotBeDeletedWhileItIsTheLongestPrefixOfASchedule() {
        Targets targets = new Targets(rig.transactions());
        rig.target(rig.access, "inner", "'url_prefix': '" + rig.owner.url() + "/schedules'");
        UUID id = rig.create(Rig.EVERY_MINUTE);

        assertThat(refusal(() -> targets.delete(rig.access, "inner", null))).startsWith("409");
        targets.delete(rig.access, "owner", null);
        rig.delete(id);
        targets.delete(rig.access, "inner", null);

        assertThat(refusal(() -> targets.get(rig.access, "inner"))).startsWith("404");
    }

    @Test
    void aNewPrefixStrandsSchedulesOnlyByForceAndTheyCanThenBeFound() {
        Targets targets = new Targets(rig.transactions());
        rig.target(rig.access, "billing", "'url_prefix': 'https://billing.internal'");
        rig.target(rig.access, "inner", "'url_prefix': 'https://billing.internal/m'");
        create("active", "/a", "");
        create("paused", "/z", ", 'status': 'paused'");
        create("inner", "/m", "");
        create("still-covered", "/v2", "");
        create("like-the-new-prefix", "/v22", "");
        rig.delete(create("deleted", "/a", ""));
        rig.create("'name': 'queued', 'target_config': {'queue': 'q', 'job_type': 't'}, " + Rig.EVERY_MINUTE);
        String moved = "{'url_prefix': 'https://billing.internal/v2'}";

        assertThat(refusal(() -> targets.put(rig.access, "billing", body(moved), null)))
                .startsWith("409 url_prefix: would leave 3 schedules without a target (active is the first)");
        assertThat(refusal(
                        () -> targets.put(rig.access, "billing", query("force=").and(body(moved)), null)))
                .startsWith("400 force");
        assertThat(names("stranded=true")).isEmpty();

        targets.put(rig.access, "billing", query("force=true").and(body(moved)), null);
        assertThat(names("stranded=true")).containsExactly("active", "like-the-new-prefix", "paused");
        assertThat(names("stranded=false")).containsExactly("inner", "queued", "still-covered");
        assertThat(fields(shown(new BulkPause(rig.transactions()).pause(rig.access, query("stranded=true"))), "count"))
                .isEqualTo("2");

        // Those that are stranded already hold up no other change, and a wider prefix strands nothing.
        rig.target(rig.access, "owner", "'url_prefix': 'https://other.internal'");
        rig.target(rig.access, "billing", "'url_prefix': 'https://billing.internal'");
        rig.target(rig.access, "inner", "'url_prefix': 'https://inner.internal'");
        assertThat(names("stranded=true")).isEmpty();
    }

    @Test
    void aDefaultAudienceFollowsThePrefixAndAChosenOneStays() {
        assertThat(audience("https://a.internal/x", null)).isEqualTo("https://a.internal");
        assertThat(audience("https://b.internal", "https://a.internal")).isEqualTo("https://b.internal");
        assertThat(audience("https://c.internal", null)).isEqualTo("https://c.internal");
        assertThat(audience("https://d.internal", "billing")).isEqualTo("billing");
        assertThat(audience("https://e.internal", "billing")).isEqualTo("billing");
    }

    private String audience(String prefix, @Nullable String audience) {
        rig.target(
                rig.access,
                "billing",
                "'url_prefix': '" + prefix + (audience == null ? "'" : "', 'audience': '" + audience + "'"));
        return fields(shown(new Targets(rig.transactions()).get(rig.access, "billing")), "audience");
    }

    private UUID create(String name, String path, String more) {
        return rig.create("'name': '" + name + "', 'target_config': {'base_url': 'https://billing.internal" + path
                + "'}, " + Rig.EVERY_MINUTE + more);
    }

    private List<String> names(String filter) {
        return each(items(shown(new Catalogue(rig.transactions()).list(rig.access, query(filter)))), "name");
    }
}
