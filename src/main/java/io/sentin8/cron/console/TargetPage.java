package io.sentin8.cron.console;

import io.sentin8.cron.callback.Targets;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Role;
import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;

/** Registers a target, or replaces the one that the URL names. */
@Named
@RequestScoped
public class TargetPage implements ConsolePage {
    private static final List<String> FIELDS =
            List.of("url_prefix", "audience", "scope", "max_concurrency", "rate_per_second", "hold_when_down", "force");

    @Inject
    Visit visit;

    @Inject
    Entry entry;

    @Inject
    Targets targets;

    @Override
    public Map<String, Object> load(Visit shown) {
        shown.access().as(Role.PLATFORM);
        if (!FacesContext.getCurrentInstance().isPostback()
                && !visit.parameter("id").isEmpty()) {
            entry.fill(Shown.of(targets.get(visit.access(), visit.parameter("id"))));
        }
        return Map.of();
    }

    public void save() {
        try {
            Fields body = Fields.ofForm(entry.filled(FIELDS));
            if (visit.parameter("id").isEmpty()) {
                targets.create(visit.access(), entry.text("name").strip(), body);
            } else {
                targets.put(visit.access(), visit.parameter("id"), body);
            }
            visit.finish(new Notice(true, "Saved."), visit.to("targets"));
        } catch (Problem refusal) {
            entry.reject(refusal);
        }
    }
}
