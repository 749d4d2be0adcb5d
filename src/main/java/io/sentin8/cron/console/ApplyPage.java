package io.sentin8.cron.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.fleet.Apply;
import io.sentin8.cron.fleet.Difference;
import io.sentin8.cron.form.Entry;
import io.sentin8.cron.form.Input;
import io.sentin8.cron.form.Refusal;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Plan;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows what a list of schedules, pasted as JSON, would change, and then applies exactly that. */
@Named
@RequestScoped
public class ApplyPage implements ConsolePage<Tenant> {
    private static final Input DOCUMENT = Input.of("document", "The list, as JSON", ValueKind.JSON)
            .help(
                    "It has a prefix that ends in a dot, and schedules; also prune and force, if wanted. The command line takes YAML too.");

    @Inject
    PageRequest pageRequest;

    @Inject
    Entry entry;

    @Inject
    Apply apply;

    private @Nullable Difference difference;

    @Override
    public Tenant load(PageRequest request) {
        return request.access().as(Role.WRITE);
    }

    /** Without the token of a difference that was shown, it only shows one. */
    public void submit(boolean dryRun) {
        String token = dryRun ? "" : pageRequest.posted("shown_plan");
        try {
            Map<String, @Nullable Object> body =
                    JsonInput.object(entry.text(DOCUMENT.name()).getBytes(UTF_8));
            body.remove(Plan.TOKEN);
            body.putAll(token.isEmpty() ? Map.of(Plan.DRY_RUN, true) : Map.of(Plan.DRY_RUN, false, Plan.TOKEN, token));
            difference = apply.apply(pageRequest.access(), Fields.ofForm(body));
        } catch (Problem refusal) {
            difference = (Difference) Plan.changed(refusal).orElse(null);
            entry.setSummary(
                    difference == null
                            ? new Refusal(refusal).text()
                            : "The difference is no longer the one that was shown, so nothing was applied. Here is the new one.");
        }
    }

    public Input getDocument() {
        return DOCUMENT;
    }

    public @Nullable Difference getDifference() {
        return difference;
    }
}
