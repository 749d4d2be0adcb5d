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
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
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

    /** Takes a whole definition, where a patch would merge labels and payload with the old ones. */
    public Schedule replace(Access access, UUID id, Fields definition, @Nullable String ifMatch) {
        return change(access, id, ifMatch, stored -> definition);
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

    public void delete(Access access, UUID id, @Nullable String ifMatch) {
        transactions.run(access.as(Role.WRITE), tx -> {
            Revision revision = revise(tx, id, ifMatch);
            if (revision.before().status() != ScheduleStatus.DELETED) {
                revision.delete();
            }
        });
    }

    private static Revision revise(Tx tx, UUID id, @Nullable String ifMatch) {
        Revision revision = Revision.lock(tx, id);
        Schedule current = revision.before();
        if (ifMatch != null && !matches(ifMatch, current.version())) {
            throw Problem.of(412, "The schedule has changed since it was read; its ETag is now " + current.etag());
        }
        return revision;
    }

    /** Shells lose the quotes of a tag and proxies weaken it; neither makes it another version. */
    private static boolean matches(String ifMatch, long version) {
        return Stream.of(ifMatch.split(",", -1))
                .map(tag -> tag.strip().replaceAll("^W/|\"", ""))
                .anyMatch(tag -> tag.equals("*") || tag.equals(String.valueOf(version)));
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
