package io.sentin8.cron.console;

import io.sentin8.cron.form.Editor;
import io.sentin8.cron.form.Entry;
import io.sentin8.cron.form.Input;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.target.Target;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.stream.Stream;

/** Registers a target, or changes the one that the address names. */
@Named
@RequestScoped
public class TargetPage implements ConsolePage<Tenant> {
    private static final Input NAME = Input.of("name", "Name", ValueKind.TEXT).example("billing");

    private static final Input FORCE = Input.of("force", "Force a new prefix", ValueKind.FLAG)
            .help("Saves it even if that leaves schedules without a target. Their jobs then become dead letters.");

    static final List<Input> DEFINITION = List.of(
            Input.of("url_prefix", "URL prefix", ValueKind.TEXT)
                    .example("https://billing.internal")
                    .help("The platform's bearer may go to any URL under it."),
            Input.of("audience", "Audience", ValueKind.TEXT)
                    .help("The default is the prefix's origin, and follows it."),
            Input.of("scope", "Scope", ValueKind.TEXT),
            Input.of("max_concurrency", "Calls at once", ValueKind.NUMBER)
                    .example("64")
                    .help("For each node."),
            Input.of("rate_per_second", "Calls a second", ValueKind.NUMBER)
                    .help("For each node. The default is no limit."),
            Input.of("hold_when_down", "Hold jobs while it is down", ValueKind.FLAG)
                    .help("They wait without spending retries, and drain gently afterwards."));

    @Inject
    PageRequest pageRequest;

    @Inject
    Entry entry;

    @Inject
    Editor editor;

    @Inject
    Targets targets;

    @Override
    public Tenant load(PageRequest request) {
        Tenant tenant = request.access().as(Role.PLATFORM);
        if (!FacesContext.getCurrentInstance().isPostback() && !getName().isEmpty()) {
            Target stored = targets.get(request.access(), getName());
            editor.open(inputs(), stored.definition(), stored.version());
        }
        return tenant;
    }

    public void save() {
        try {
            if (getName().isEmpty()) {
                targets.create(pageRequest.access(), entry.text(NAME.name()).strip(), editor.fields(DEFINITION));
            } else {
                Target stored = targets.get(pageRequest.access(), getName());
                if (!editor.catchUp(inputs(), stored.definition(), stored.version())) {
                    return;
                }
                targets.put(
                        pageRequest.access(),
                        getName(),
                        editor.changes(inputs()).replacing(stored.definition()),
                        stored.version());
            }
            pageRequest.finish(new Notice(true, "Saved."), pageRequest.to("targets"));
        } catch (Problem refusal) {
            entry.reject(
                    refusal.status() == 404
                            ? Problem.conflict(
                                    "Someone deleted this target while you were editing, so nothing was saved.")
                            : refusal,
                    inputs());
        }
    }

    public List<Input> inputs() {
        return (getName().isEmpty()
                        ? Stream.concat(Stream.of(NAME), DEFINITION.stream())
                        : Stream.concat(DEFINITION.stream(), Stream.of(FORCE)))
                .toList();
    }

    /** Empty for a new one. */
    public String getName() {
        return pageRequest.getAddress().get("id");
    }
}
