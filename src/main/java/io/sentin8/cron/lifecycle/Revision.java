package io.sentin8.cron.lifecycle;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.definition.Definition;
import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.event.AuditEntry;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.payload.Payloads;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.LabelIndex;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.OneShot;
import io.sentin8.cron.timing.Timetable;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One change to one locked schedule. What was due is settled under the old definition before the new one counts. */
public final class Revision {
    private final Tx tx;
    private final LockedSchedules schedules;
    private final LockedSchedule locked;
    private final Schedule before;
    private final Instant now;

    public Revision(Tx tx, LockedSchedules schedules, UUID id) {
        this.tx = tx;
        this.schedules = schedules;
        this.locked = schedules.get(id);
        this.before = Schedule.existing(tx, id);
        this.now = tx.now();
    }

    /** Waits for the schedule's lock. */
    public static Revision lock(Tx tx, UUID id) {
        return new Revision(tx, LockedSchedules.lock(tx, id), id);
    }

    /** Ends a pause whose time is up. A slot at that very time fires, however late the tick comes. */
    public static void resume(Scope scope, LockedSchedules schedules, RowKey schedule) {
        Revision revision = new Revision(scope.in(schedule.environment()), schedules, schedule.id());
        Instant resumeAt =
                requireNonNull(requireNonNull(revision.before.pause()).resumeAt());
        revision.keepTiming(revision.before.definition(), null, resumeAt.minusNanos(1));
    }

    public Schedule before() {
        return before;
    }

    /** Null resumes. */
    public Schedule setPause(@Nullable Pause pause) {
        return keepTiming(before.definition(), pause, now);
    }

    public Schedule apply(Draft draft) {
        Definition old = before.definition();
        Definition definition = draft.definition();
        Pause pause = draft.pause();
        if (definition.equals(old) && Objects.equals(pause, before.pause())) {
            return before;
        }
        if (pause != null
                && (before.pause() == null
                        || !Objects.equals(pause.resumeAt(), before.pause().resumeAt()))) {
            pause.rejectIfOver(draft.fields(), now);
        }
        if (!definition.name().equals(old.name())
                && !Registration.holdNames(tx, List.of(draft.name())).isEmpty()) {
            throw Problem.conflict("name", "another schedule is named " + draft.name());
        }
        if (!definition.rules().url().equals(old.rules().url()) || before.status() == ScheduleStatus.FINISHED) {
            Draft.rejectUncovered(tx, List.of(draft));
        }
        if (definition.rules().timetable().equals(old.rules().timetable())) {
            draft.fields().refuseIfInvalid();
            return keepTiming(definition, pause, now);
        }
        closeTimetable();
        Instant nextSlot = draft.firstSlot(
                Timetable::firstAfterChange, now, locked.progress().lastSlot());
        draft.fields().refuseIfInvalid();
        return store(definition, pause == null ? ScheduleStatus.ACTIVE : ScheduleStatus.PAUSED, pause, nextSlot);
    }

    public Schedule delete() {
        closeTimetable();
        return store(before.definition(), ScheduleStatus.DELETED, null, null);
    }

    private Schedule keepTiming(Definition definition, @Nullable Pause pause, Instant pausedUntil) {
        boolean finished = before.status() == ScheduleStatus.FINISHED;
        if (finished && pause != null) {
            throw Problem.conflict("status", "the schedule is finished, so there is nothing to pause");
        }
        if (definition.rules().jitter().equals(before.definition().rules().jitter())) {
            locked.fire(now);
        } else {
            locked.settle(now);
        }
        // A one-shot keeps its only slot through a pause, and fires late.
        if (pause == null && !(definition.rules().timetable().timing() instanceof OneShot)) {
            locked.skipPaused(pausedUntil.minus(definition.rules().delay(before.id())));
        }
        ScheduleStatus status =
                finished ? ScheduleStatus.FINISHED : pause == null ? ScheduleStatus.ACTIVE : ScheduleStatus.PAUSED;
        return store(definition, status, pause, locked.progress().nextSlot());
    }

    /** Accounts for every slot that the old timetable has had. */
    private void closeTimetable() {
        locked.settle(now);
        locked.skipPaused(now);
    }

    private Schedule store(
            Definition definition, ScheduleStatus status, @Nullable Pause pause, @Nullable Instant nextSlot) {
        schedules.save(); // the jobs of slots that were due, which the change below reads back with the others
        boolean samePayload =
                definition.payload().text().equals(before.definition().payload().text());
        if (!samePayload) {
            Payloads.keep(tx, before.payload());
        }
        Schedule revised = new Schedule(
                before.id(),
                before.environment(),
                definition,
                status,
                pause,
                locked.progress(),
                before.overdue(),
                before.version() + 1,
                samePayload ? before.payloadVersion() : before.version() + 1,
                before.createdAt(),
                now);
        tx.sql().write(entities -> entities.merge(new ScheduleEntity(revised)));
        LabelIndex.replace(tx, before, revised);
        locked.become(definition.rules(), status, pause, nextSlot);
        schedules.save();
        Schedule after = Schedule.existing(tx, before.id());
        for (EventType change : changes(after)) {
            schedules.outbox().add(change, after.key(), after.snapshot());
            Journal.record(
                    tx, new AuditEntry(change.label(), after.id(), after.id(), before.snapshot(), after.snapshot()));
        }
        schedules.outbox().save();
        return after;
    }

    private List<EventType> changes(Schedule after) {
        if (after.status() == ScheduleStatus.DELETED) {
            return List.of(EventType.SCHEDULE_DELETED);
        }
        if ((before.pause() == null) == (after.pause() == null)) {
            return List.of(EventType.SCHEDULE_UPDATED);
        }
        EventType toggle = after.pause() == null ? EventType.SCHEDULE_RESUMED : EventType.SCHEDULE_PAUSED;
        return after.definition().equals(before.definition())
                ? List.of(toggle)
                : List.of(EventType.SCHEDULE_UPDATED, toggle);
    }
}
