package io.sentin8.cron.callback;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.tenant.Saved;
import io.sentin8.cron.testing.Rig;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TargetsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aPutCreatesWithDefaultsAndThenReplaces() {
        Targets targets = new Targets(rig.transactions());

        Saved<JsonObject> first =
                targets.put(rig.access, "billing", body("{'url_prefix': 'HTTPS://Billing.Internal:443/api/'}"));
        rig.setTime("11:00:00");
        Saved<JsonObject> second = targets.put(
                rig.access, "billing", body("{'url_prefix': 'https://billing.internal', 'rate_per_second': 0.50}"));

        assertThat(List.of(first.created(), second.created())).containsExactly(true, false);
        assertThat(fields(shown(first.value()), "url_prefix", "audience", "max_concurrency"))
                .isEqualTo("https://billing.internal/api https://billing.internal 64");
        assertThat(fields(shown(targets.get(rig.access, "billing")), "rate_per_second", "created_at", "updated_at"))
                .isEqualTo("0.5 2100-01-04T10:00:30Z 2100-01-04T11:00:00Z");
        assertThat(each(items(shown(targets.list(rig.access, query()))), "name"))
                .containsExactly("billing", "owner");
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

        assertThat(refusal(() -> targets.delete(rig.access, "inner"))).startsWith("409");
        targets.delete(rig.access, "owner");
        rig.delete(id);
        targets.delete(rig.access, "inner");

        assertThat(refusal(() -> targets.get(rig.access, "inner"))).startsWith("404");
    }
}
