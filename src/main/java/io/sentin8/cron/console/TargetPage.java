package io.sentin8.cron.console;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.target.Targets;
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
    PageRequest pageRequest;

    @Inject
    Entry entry;

    @Inject
    Targets targets;

    @Override
    public Map<String, Object> load(PageRequest shown) {
        shown.access().as(Role.PLATFORM);
        if (!FacesContext.getCurrentInstance().isPostback()
                && !pageRequest.parameter("id").isEmpty()) {
            entry.fill(Shown.of(targets.get(pageRequest.access(), pageRequest.parameter("id"))));
        }
        return Map.of();
    }

    public void save() {
        try {
            Fields body = Fields.ofForm(entry.filled(FIELDS));
            if (pageRequest.parameter("id").isEmpty()) {
                targets.create(pageRequest.access(), entry.text("name").strip(), body);
            } else {
                targets.put(pageRequest.access(), pageRequest.parameter("id"), body);
            }
            pageRequest.finish(new Notice(true, "Saved."), pageRequest.to("targets"));
        } catch (Problem refusal) {
            entry.reject(refusal);
        }
    }
}
