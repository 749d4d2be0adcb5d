package io.sentin8.cron.lifecycle;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.target.Destination;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.IfMatch;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Changes, pauses, resumes and deletes schedules. */
public final class Lifecycle {
    private final Transactions transactions;

    public Lifecycle(Transactions transactions) {
        this.transactions = transactions;
    }

    public Schedule patch(Access access, UUID id, Fields patch, @Nullable String ifMatch) {
        return change(access, id, ifMatch, stored -> patch.patching(document(stored, patch)));
    }

    /** Replaces each of the given fields whole, where a patch would merge labels and payload with the old ones. */
    public Schedule replaceFields(Access access, UUID id, Fields fields, @Nullable String ifMatch) {
        return change(access, id, ifMatch, stored -> fields.replacing(document(stored, fields)));
    }

    /** Pauses it only if it is active, so that a pause keeps its own reason. Answers whether it did. */
    public boolean pause(Access access, UUID id, Fields fields, @Nullable String ifMatch) {
        Pause pause = Pause.of(fields);
        fields.check();
        return move(access, id, ifMatch, ScheduleStatus.ACTIVE, pause);
    }

    /** Answers whether it was paused. */
    public boolean resume(Access access, UUID id, @Nullable String ifMatch) {
        return move(access, id, ifMatch, ScheduleStatus.PAUSED, null);
    }

    private boolean move(Access access, UUID id, @Nullable String ifMatch, ScheduleStatus from, @Nullable Pause pause) {
        return transactions.write(access.as(Role.WRITE), tx -> {
            Revision revision = revise(tx, id, ifMatch);
            boolean applies = revision.before().status() == from;
            if (applies) {
                revision.setPause(pause);
            }
            return applies;
        });
    }

    private Schedule change(Access access, UUID id, @Nullable String ifMatch, Function<Schedule, Fields> wanted) {
        return transactions.write(access.as(Role.WRITE), tx -> {
            Revision revision = revise(tx, id, ifMatch);
            if (revision.before().status() == ScheduleStatus.DELETED) {
                throw Problem.conflict("The schedule is deleted; create a new one");
            }
            Fields fields = wanted.apply(revision.before());
            Draft draft = Draft.from(fields);
            fields.check();
            return revision.apply(requireNonNull(draft));
        });
    }

    /** Answers whether it was still there. */
    public boolean delete(Access access, UUID id, @Nullable String ifMatch) {
        return transactions.write(access.as(Role.WRITE), tx -> {
            Revision revision = revise(tx, id, ifMatch);
            boolean applies = revision.before().status() != ScheduleStatus.DELETED;
            if (applies) {
                revision.delete();
            }
            return applies;
        });
    }

    private static Revision revise(Tx tx, UUID id, @Nullable String ifMatch) {
        Revision revision = Revision.lock(tx, id);
        IfMatch.require(ifMatch, "schedule", String.valueOf(revision.before().version()));
        return revision;
    }

    /** What the patch is laid over. It lacks whatever the patch's status or type would leave out of place. */
    private static JsonObject document(Schedule schedule, Fields patch) {
        JsonObject document = schedule.definition().view();
        boolean staysPaused = !patch.names().contains("status") || Pause.askedStatus(patch) == ScheduleStatus.PAUSED;
        if (schedule.pause() != null && staysPaused) {
            document.put("status", ScheduleStatus.PAUSED).putAll(Pause.view(schedule.pause()));
        }
        Optional.ofNullable(patch.text(TimingFields.TYPE, TimingFields.TYPES))
                .ifPresent(type -> TimingFields.foreignTo(type).forEach(document::remove));
        if (movesBetweenUrlAndQueue(schedule.definition().rules().destination(), patch)) {
            document.remove("target_config");
        }
        return document;
    }

    private static boolean movesBetweenUrlAndQueue(Destination old, Fields patch) {
        Fields config = patch.object("target_config");
        return config != null && config.has(old instanceof Destination.Call ? "queue" : "base_url");
    }
}
