package io.sentin8.cron.lifecycle;

import io.sentin8.cron.callback.CallbackUrl;
import io.sentin8.cron.definition.Definition;
import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.Timetable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A schedule as a request asks for it. It keeps the request's fields, so that later checks can name them. */
public record Draft(
        Fields fields, Definition definition, @Nullable Pause pause) {
    private static final List<String> SET_BY_THE_SERVICE = List.of(
            "id",
            "next_run_at",
            "last_run_at",
            "last_success_at",
            "retry_count",
            "overdue",
            "version",
            "created_at",
            "updated_at");

    /** Null if a field is bad, in which case the fields refuse the request. */
    static @Nullable Draft from(Fields fields) {
        SET_BY_THE_SERVICE.forEach(name -> fields.forbid(name, "is read-only"));
        Definition definition = Definition.from(fields);
        Pause pause = Pause.from(fields);
        return definition == null ? null : new Draft(fields, definition, pause);
    }

    public Draft withPause(@Nullable Pause other) {
        return new Draft(fields, definition, other);
    }

    /** The drafts of a list, whose items may repeat the request's environment. */
    public static List<Draft> fromEach(List<Fields> items, Environment environment) {
        for (Fields item : items) {
            Environment named = item.text(Environment.FIELD, Environment::new);
            if (named != null && !named.equals(environment)) {
                item.reject(Environment.FIELD, "differs from the request's, which is " + environment);
            }
        }
        return items.stream().flatMap(item -> Stream.ofNullable(from(item))).toList();
    }

    public String name() {
        return definition.name();
    }

    /** The first slot by the given rule, or the one after the last slot if that is later. Having none is an error. */
    @Nullable
    Instant firstSlot(BiFunction<Timetable, Instant, Optional<Instant>> rule, Instant now, @Nullable Instant lastSlot) {
        Timetable timetable = definition.rules().timetable();
        Optional<Instant> first = rule.apply(timetable, now)
                .flatMap(slot ->
                        lastSlot == null || slot.isAfter(lastSlot) ? Optional.of(slot) : timetable.next(lastSlot));
        if (first.isEmpty()) {
            TimingFields.rejectAsEmpty(fields, timetable, now);
        }
        return first.orElse(null);
    }

    static void rejectUncovered(Tx tx, List<Draft> drafts) {
        Set<CallbackUrl> covered = Targets.holdCovered(
                tx, drafts.stream().flatMap(draft -> draft.url().stream()).collect(Collectors.toSet()));
        for (Draft draft : drafts) {
            CallbackUrl url = draft.url().orElse(null);
            if (url != null && !covered.contains(url)) {
                draft.fields.reject(
                        "target_config.base_url",
                        "no target of this environment covers " + url
                                + "; someone with the role cron.platform registers one",
                        " with PUT /v1/targets/{name}?target_env_id=%s and the body {\"url_prefix\": \"%s\"}"
                                .formatted(tx.environment(), url.origin()));
            }
        }
    }

    private Optional<CallbackUrl> url() {
        return definition.rules().url();
    }
}
