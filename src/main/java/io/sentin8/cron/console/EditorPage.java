package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.lifecycle.Lifecycle;
import io.sentin8.cron.lifecycle.Preview;
import io.sentin8.cron.lifecycle.Registration;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Saved;
import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Creates a schedule, or changes the one that the URL names. */
@Named
@RequestScoped
public class EditorPage implements ConsolePage {
    private static final Map<String, String> NEW =
            Map.of("schedule_type", "cron", "timezone", "UTC", "delivery", "callback", "status", "active");

    @Inject
    PageRequest pageRequest;

    @Inject
    Entry entry;

    @Inject
    Catalogue catalogue;

    @Inject
    Registration registration;

    @Inject
    Lifecycle lifecycle;

    @Inject
    Preview preview;

    @Inject
    Targets targets;

    /** After a post it asks the database nothing, so that an outage does not cost the user's text. */
    @Override
    public Map<String, Object> load(PageRequest shown) {
        shown.access().as(Role.WRITE);
        Map<String, Object> data = new HashMap<>();
        if (!FacesContext.getCurrentInstance().isPostback()) {
            entry.fill(NEW);
            if (!isNew()) {
                ScheduleForm.show(stored(), entry);
            }
            data.put("targets", Shown.items(targets.list(pageRequest.access(), Shown.query(Map.of()))));
        }
        try {
            data.put("preview", Shown.of(preview.of(pageRequest.caller(), Fields.ofForm(ScheduleForm.timing(entry)))));
        } catch (Problem unfinished) {
            data.put(
                    "unclear",
                    unfinished.getMessage().endsWith("is required")
                            ? "They show here as you type."
                            : unfinished.getMessage());
        }
        return data;
    }

    public void save() {
        Map<String, @Nullable Object> stored = Map.of();
        try {
            stored = isNew() ? stored : stored();
            Fields body = ScheduleForm.read(entry, stored);
            Saved<Schedule> saved = isNew()
                    ? registration.create(pageRequest.access(), body)
                    : new Saved<>(
                            lifecycle.replace(pageRequest.access(), pageRequest.id(), body, entry.text("version")),
                            true);
            pageRequest.finish(
                    new Notice(true, saved.created() ? "Saved." : "This very schedule existed already."),
                    pageRequest.link("schedule", "id", saved.value().id().toString()));
        } catch (Problem refusal) {
            entry.reject(refusal.status() == 412 ? overtaken(stored) : refusal);
        }
    }

    private Problem overtaken(Map<String, @Nullable Object> stored) {
        entry.fill(Map.of("version", String.valueOf(stored.get("version"))));
        return Problem.conflict("Someone changed this schedule while you were editing, so nothing was saved."
                + " Look at it in another tab; saving again replaces their change with what is below.");
    }

    private Map<String, @Nullable Object> stored() {
        return Shown.of(catalogue.get(pageRequest.access(), pageRequest.id()));
    }

    private boolean isNew() {
        return pageRequest.parameter("id").isEmpty();
    }

    public List<String> getZones() {
        return ZoneId.getAvailableZoneIds().stream()
                .filter(zone -> zone.matches("UTC|(A\\w+|Europe|Indian|Pacific)/.+"))
                .sorted()
                .toList();
    }
}
