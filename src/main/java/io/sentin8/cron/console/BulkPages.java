package io.sentin8.cron.console;

import io.sentin8.cron.deadletter.LetterAction;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.tenant.Role;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Map;

/** The pages that show what a bulk action would do, before its button does it. */
@Named
@RequestScoped
public class BulkPages {
    @Inject
    BulkActions bulk;

    @Inject
    LetterTasks tasks;

    public ConsolePage getSchedules() {
        return pageRequest -> {
            pageRequest.access().as(Role.ADMIN);
            return Map.of(
                    "pause",
                    Shown.orRefusal(() -> bulk.pause(true)),
                    "resume",
                    Shown.orRefusal(() -> bulk.resume(true)));
        };
    }

    public ConsolePage getDeadLetters() {
        return pageRequest -> {
            Map<String, Object> data = Shown.page(tasks.list(pageRequest.access(), pageRequest.filters()));
            if (pageRequest.isAdmin()) {
                data.put("matching", Shown.orRefusal(() -> bulk.letters(LetterAction.REPUBLISH, true)));
            }
            return data;
        };
    }
}
