package io.sentin8.cron.console;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.job.History;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.queue.Queues;
import io.sentin8.cron.target.Targets;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The pages that show what one service answers. */
@Named
@RequestScoped
public class Lists {
    @Inject
    History history;

    @Inject
    DeadLetters deadLetters;

    @Inject
    Targets targets;

    @Inject
    Queues queues;

    @Inject
    Journal journal;

    public ConsolePage getJobs() {
        return pageRequest -> Shown.page(
                history.list(pageRequest.access(), pageRequest.filters("schedule_id", "status", "from", "to")));
    }

    public ConsolePage getJob() {
        return pageRequest -> Map.of(
                "job", Shown.of(history.get(pageRequest.access(), pageRequest.id())),
                "retriable", deadLetters.existsFor(pageRequest.access(), pageRequest.id()));
    }

    public ConsolePage getDeadLetters() {
        return pageRequest -> {
            Map<String, Object> data = Shown.page(
                    deadLetters.list(pageRequest.access(), pageRequest.filters("schedule_id", "target", "reason")));
            // A group's buttons must not reach past the filter.
            data.put(
                    "groups",
                    deadLetters.groups(pageRequest.access()).stream()
                            .map(Shown::of)
                            .filter(group -> Stream.of("target", "reason")
                                    .allMatch(name -> pageRequest
                                                    .parameter(name)
                                                    .isEmpty()
                                            || pageRequest.parameter(name).equals(group.get(name))))
                            .toList());

            return data;
        };
    }

    public List<String> getReasons() {
        return Stream.of(Failure.values()).map(Words::of).toList();
    }

    public ConsolePage getTargets() {
        return pageRequest -> Shown.page(targets.list(pageRequest.access(), pageRequest.filters()));
    }

    public ConsolePage getQueues() {
        return pageRequest -> Shown.page(queues.list(pageRequest.access(), pageRequest.filters()));
    }

    public ConsolePage getAudit() {
        return pageRequest -> Shown.page(
                journal.read(pageRequest.access(), pageRequest.filters("schedule_id", "actor", "from", "to")));
    }
}
