package io.sentin8.cron.console;

import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.lifecycle.Lifecycle;
import io.sentin8.cron.lifecycle.Runs;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.web.ApiRequest;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Does what a button asks for. The button names its objects, so a page that has gone stale cannot hit others. */
@Named
@RequestScoped
public class Actions {
    /** Far more than a page has rows. */
    private static final int MOST = 1_000;

    @Inject
    PageRequest pageRequest;

    @Inject
    Lifecycle lifecycle;

    @Inject
    Runs runs;

    @Inject
    DeadLetters deadLetters;

    @Inject
    Targets targets;

    @Inject
    LetterTasks tasks;

    @Inject
    BulkActions bulk;

    private record Deed(String done, String noun, BiConsumer<Access, String> work) {
        static Deed byId(String done, String noun, BiConsumer<Access, UUID> work) {
            return new Deed(done, noun, (access, id) -> work.accept(access, ApiRequest.id(id)));
        }
    }

    public void perform() {
        String name = pageRequest.parameter("deed");
        Notice outcome;
        try {
            outcome = name.endsWith("-all")
                    ? new Notice(true, bulk.perform(name))
                    : perform(deed(name), pageRequest.access());
        } catch (Problem refusal) {
            outcome = new Notice(false, refusal.getMessage());
        }
        boolean beganTask = outcome.good() && !pageRequest.parameter("group").isEmpty();
        pageRequest.finish(
                outcome,
                beganTask ? pageRequest.to("tasks") : pageRequest.with("cursor", pageRequest.parameter("cursor")));
    }

    private Deed deed(String name) {
        return switch (name) {
            case "pause" -> Deed.byId("Paused", "schedule", (access, id) -> lifecycle.patch(access, id, pause(), null));
            case "resume" ->
                Deed.byId(
                        "Resumed",
                        "schedule",
                        (access, id) -> lifecycle.patch(access, id, Fields.ofForm(Map.of("status", "active")), null));
            case "run" -> Deed.byId("Started", "run", (access, id) -> runs.runNow(access, id, null));
            case "delete" -> Deed.byId("Deleted", "schedule", (access, id) -> lifecycle.delete(access, id, null));
            case "retry" -> Deed.byId("Retried", "job", deadLetters::retry);
            case "cancel" -> Deed.byId("Cancelled", "job", runs::cancel);
            case "republish" -> Deed.byId("Republished", "dead letter", deadLetters::republish);
            case "discard" -> Deed.byId("Discarded", "dead letter", deadLetters::discard);
            case "stop-task" -> Deed.byId("Stopped", "task", tasks::cancel);
            case "delete-target" -> new Deed("Deleted", "target", targets::delete);
            default -> throw Problem.invalid("deed", "is not one that the console has");
        };
    }

    /** Without a reason, a schedule that is paused already keeps the one it has. */
    private Fields pause() {
        String reason = pageRequest.parameter("note");
        return Fields.ofForm(
                reason.isEmpty() ? Map.of("status", "paused") : Map.of("status", "paused", "pause_reason", reason));
    }

    /** One object's refusal does not stop the others. */
    private Notice perform(Deed deed, Access access) {
        List<String> objects = Stream.of(pageRequest.parameter("objects").split(" ", -1))
                .filter(id -> !id.isEmpty())
                .limit(MOST)
                .toList();
        List<String> refusals = new ArrayList<>();
        for (String object : objects) {
            try {
                deed.work().accept(access, object);
            } catch (Problem refusal) {
                if (refusal.status() == 403 || Problem.isOutage(refusal)) {
                    throw refusal;
                }
                refusals.add(refusal.getMessage());
            }
        }
        int done = objects.size() - refusals.size();
        String tally = deed.done() + " " + Wording.counted(done, deed.noun()) + ".";
        return refusals.isEmpty()
                ? new Notice(true, tally)
                : new Notice(
                        false,
                        (objects.size() == 1 ? "" : tally + " Refused " + refusals.size() + ": ") + refusals.get(0));
    }
}
