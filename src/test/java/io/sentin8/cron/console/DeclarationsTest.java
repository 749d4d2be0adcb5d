package io.sentin8.cron.console;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.catalogue.ScheduleFilter;
import io.sentin8.cron.deadletter.LetterFilter;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.form.Input;
import io.sentin8.cron.insight.Forecast;
import io.sentin8.cron.job.History;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.testing.OpenApi;
import io.sentin8.cron.testing.Rig;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** What is declared once is offered everywhere. */
class DeclarationsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void theEditorsHaveAnInputForEveryField() {
        Stream<JsonNode> schedules = Stream.of(
                        EVERY_MINUTE,
                        "'interval_ms': 5000",
                        "'run_at': '2101-01-01T00:00:00Z', 'target_config': {'queue': 'q', 'job_type': 't'}")
                .map(members -> shown(
                        ScheduleForm.document(new Catalogue(rig.transactions()).get(rig.access, rig.create(members)))));

        assertThat(ScheduleForm.ALL)
                .map(Input::name)
                .containsExactlyInAnyOrderElementsOf(schedules
                        .flatMap(schedule -> Stream.of(schedule, schedule.path("target_config")))
                        .flatMap(fields -> fields.propertyNames().stream())
                        .filter(name -> !name.equals("target_config"))
                        .collect(Collectors.toSet()));
        assertThat(TargetPage.DEFINITION)
                .map(Input::name)
                .containsExactlyInAnyOrderElementsOf(shown(new Targets(rig.transactions())
                                .get(rig.access, "owner")
                                .definition())
                        .propertyNames());
    }

    @Test
    void theOpenApiDocumentHasEveryFilter() {
        Map.of(
                        "GET /v1/schedules",
                        Catalogue.FILTERS,
                        "POST /v1/schedules/pause",
                        ScheduleFilter.FILTERS,
                        "POST /v1/schedules/resume",
                        ScheduleFilter.FILTERS,
                        "GET /v1/jobs",
                        History.FILTERS,
                        "GET /v1/dlq",
                        LetterFilter.FILTERS,
                        "GET /v1/audit",
                        Journal.FILTERS,
                        "GET /v1/forecast",
                        Forecast.FILTERS)
                .forEach((call, filters) -> assertThat(OpenApi.parameters(call))
                        .as(call)
                        .containsAll(filters.stream().map(Filter::name).toList()));
    }
}
