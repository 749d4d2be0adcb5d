package io.sentin8.cron.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.fleet.Apply;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Role;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies a list of schedules that is pasted as JSON, or shows what that would change. */
@Named
@RequestScoped
public class ApplyPage implements ConsolePage {
    @Inject
    PageRequest pageRequest;

    @Inject
    Entry entry;

    @Inject
    Apply apply;

    private Map<String, Object> data = Map.of();

    @Override
    public Map<String, Object> load(PageRequest shown) {
        shown.access().as(Role.WRITE);
        return data;
    }

    public void submit(boolean dryRun) {
        try {
            Map<String, @Nullable Object> body =
                    JsonInput.object(entry.text("document").getBytes(UTF_8));
            if (dryRun) {
                body.put("dry_run", true);
            }
            data = Map.of("difference", Shown.of(apply.apply(pageRequest.access(), Fields.ofForm(body))));
        } catch (Problem refusal) {
            entry.reject(refusal);
        }
    }
}
