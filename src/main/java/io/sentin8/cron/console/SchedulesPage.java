package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.catalogue.ScheduleFilter;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.job.History;
import io.sentin8.cron.json.JsonObject;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Named
@RequestScoped
public class SchedulesPage implements ConsolePage {
    @Inject
    Catalogue catalogue;

    @Inject
    History history;

    @Override
    public Map<String, Object> load(PageRequest pageRequest) {
        Page page = catalogue.list(
                pageRequest.access(), pageRequest.filters(pageRequest.given(ScheduleFilter.FIELDS), "sort"));
        List<Map<String, @Nullable Object>> schedules = Shown.items(page);
        Map<UUID, List<JsonObject>> recent = history.latest(
                pageRequest.access(),
                schedules.stream().map(item -> Shown.id(item, "id")).toList());
        schedules.forEach(item -> item.put(
                "recent",
                recent.getOrDefault(Shown.id(item, "id"), List.of()).stream()
                        .map(Shown::of)
                        .toList()));
        return Shown.page(page, schedules);
    }
}
