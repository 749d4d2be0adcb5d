package io.sentin8.cron.console;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.catalogue.ScheduleFilter;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.form.Refusal;
import io.sentin8.cron.job.Job;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Words;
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
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Does what a button asks for. The button names its objects and their versions, so it falls on nothing that was not shown. */
@Named
@RequestScoped
public class Actions {
    /** Far more than a page has rows. */
    private static final int MOST = 1_000;

    /** What a button can ask for, and the kind of thing that it is done to. */
    private enum Action {
        PAUSE("schedule"),
        RESUME("schedule"),
        RUN("run"),
        DELETE("schedule"),
        RETRY("job"),
        CANCEL("job"),
        REPUBLISH("dead letter"),
        DISCARD("dead letter"),
        STOP_TASK("task"),
        DELETE_TARGET("target");

        private final String noun;

        Action(String noun) {
            this.noun = noun;
        }
    }

    /** A thing as a page showed it: its id or name, and after an {@code @} its version if it has one. */
    private record Subject(String key, @Nullable String version) {
        static Subject parse(String text) {
            String[] parts = text.split("@", 2);
            return new Subject(parts[0], parts.length > 1 ? parts[1] : null);
        }

        UUID id() {
            return ApiRequest.id(key);
        }
    }

    /** What became of one thing: a sentence with a place for how many fared so, and the job that was made. */
    private record Outcome(
            String sentence, boolean done, @Nullable UUID job) {
        static Outcome done(String verb) {
            return new Outcome(verb + " %s.", true, null);
        }

        static Outcome made(String verb, Job job) {
            return new Outcome(verb + " %s.", true, job.origin().id());
        }

        static Outcome doneIf(boolean done, String verb, String otherwise) {
            return done ? done(verb) : new Outcome("Left %s alone: " + otherwise + ".", false, null);
        }
    }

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

    public void perform() {
        String name = pageRequest.posted("command");
        try {
            if (name.endsWith("_all")) {
                bulk.perform(name);
                return;
            }
            Action action = Fields.parse("command", name, Words.oneOf(List.of(Action.values())));
            Notice notice = performOnEach(action);
            boolean leadsOn = action == Action.RETRY && notice.job() != null;
            pageRequest.finish(
                    leadsOn ? new Notice(true, notice.text() + " This is the new job.") : notice,
                    leadsOn ? pageRequest.link("job", "id", requireNonNull(notice.job())) : pageRequest.getAddress());
        } catch (Problem refused) {
            pageRequest.finish(new Notice(false, new Refusal(refused).text()), pageRequest.getAddress());
        }
    }

    /** One thing's refusal does not stop the others. An outage does, but what was done by then is still told. */
    private Notice performOnEach(Action action) {
        List<Subject> subjects = Stream.of(pageRequest.posted("objects").split(" ", -1))
                .filter(text -> !text.isEmpty())
                .limit(MOST)
                .map(Subject::parse)
                .toList();
        List<Outcome> outcomes = new ArrayList<>();
        String refusal = "";
        for (Subject subject : subjects) {
            try {
                outcomes.add(perform(action, pageRequest.access(), subject));
            } catch (Problem refused) {
                refusal = new Refusal(refused).text();
                if (Problem.isOutage(refused)) {
                    break;
                }
            }
        }
        int refused = subjects.size() - outcomes.size();
        Stream<String> tally = outcomes.stream()
                .sorted(Comparator.comparing(outcome -> !outcome.done()))
                .collect(Collectors.groupingBy(Outcome::sentence, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(same -> same.getKey().formatted(Wording.counted(same.getValue(), action.noun)));
        Stream<String> refusals = refused == 0
                ? Stream.empty()
                : Stream.of(subjects.size() == 1 ? refusal : "Refused " + refused + ": " + refusal);
        return new Notice(
                refused == 0 && outcomes.stream().anyMatch(Outcome::done),
                Stream.concat(tally, refusals).collect(Collectors.joining(" ")),
                outcomes.size() == 1 ? outcomes.get(0).job() : null);
    }

    private Outcome perform(Action action, Access access, Subject subject) {
        return switch (action) {
            case PAUSE ->
                Outcome.doneIf(
                        lifecycle.pause(access, subject.id(), reason(), subject.version()),
                        "Paused",
                        "paused already, or over");
            case RESUME ->
                Outcome.doneIf(lifecycle.resume(access, subject.id(), subject.version()), "Resumed", "not paused");
            case DELETE ->
                Outcome.doneIf(lifecycle.delete(access, subject.id(), subject.version()), "Deleted", "deleted already");
            case RUN -> Outcome.made("Started", runs.runNow(access, subject.id(), null, subject.version()));
            case RETRY -> Outcome.made("Retried", deadLetters.retry(access, subject.id()));
            case REPUBLISH -> Outcome.made("Republished", deadLetters.republish(access, subject.id()));
            case CANCEL ->
                runs.cancel(access, subject.id()).status() == JobStatus.CANCELLED
                        ? Outcome.done("Cancelled")
                        : new Outcome(
                                "Asked to cancel %s. Its attempt is under way and may still succeed, but no other will follow.",
                                true, null);
            case DISCARD -> {
                deadLetters.discard(access, subject.id());
                yield Outcome.done("Discarded");
            }
            case STOP_TASK -> {
                tasks.cancel(access, subject.id());
                yield Outcome.done("Stopped");
            }
            case DELETE_TARGET -> {
                targets.delete(access, subject.key(), subject.version());
                yield Outcome.done("Deleted");
            }
        };
    }

    private Fields reason() {
        String note = pageRequest.posted("note");
        return Fields.ofForm(note.isEmpty() ? Map.of() : Map.of(ScheduleFilter.PAUSE_REASON, note));
    }
}
