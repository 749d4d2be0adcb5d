package io.sentin8.cron.console;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.callback.Targets;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.job.History;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.queue.Queues;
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
        return visit -> Shown.page(history.list(visit.access(), visit.filters("schedule_id", "status", "from", "to")));
    }

    public ConsolePage getJob() {
        return visit -> Map.of(
                "job", Shown.of(history.get(visit.access(), visit.id())),
                "retriable", deadLetters.existsFor(visit.access(), visit.id()));
    }

    public ConsolePage getDeadLetters() {
        return visit -> {
            Map<String, Object> data =
                    Shown.page(deadLetters.list(visit.access(), visit.filters("schedule_id", "target", "reason")));
            // A group's buttons must not reach past the filter.
            data.put(
                    "groups",
                    deadLetters.groups(visit.access()).stream()
                            .map(Shown::of)
                            .filter(group -> Stream.of("target", "reason")
                                    .allMatch(name -> visit.parameter(name).isEmpty()
                                            || visit.parameter(name).equals(group.get(name))))
                            .toList());

            return data;
        };
    }

    public List<String> getReasons() {
        return Stream.of(Failure.values()).map(Words::of).toList();
    }

    public ConsolePage getTargets() {
        return visit -> Shown.page(targets.list(visit.access(), visit.filters()));
    }

    public ConsolePage getQueues() {
        return visit -> Shown.page(queues.list(visit.access(), visit.filters()));
    }

    public ConsolePage getAudit() {
        return visit -> Shown.page(journal.read(visit.access(), visit.filters("schedule_id", "actor", "from", "to")));
    }
}
