package io.sentin8.cron.fleet;

import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.job.History;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.OneShot;
import io.sentin8.cron.timing.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** One question about one instant. The history answers if it can, and otherwise the definition of that time. */
final class Inquiry {
    /** How far back it looks for the slot that the asker may have meant. */
    private static final Duration NEARBY = Duration.ofHours(3);

    private static final String SETTLED_AHEAD =
            "That time has not come, but the slot was settled while the database's clock was ahead, and will not fire then.";

    private final Tx tx;
    private final Schedule schedule;
    private final Instant at;
    private final Version version;
    private final JobStory story;
    private final TimeWording times;

    Inquiry(Tx tx, Schedule schedule, Instant at, TimeWording times) {
        this.times = times;
        this.tx = tx;
        this.schedule = schedule;
        this.at = at;
        version = Version.at(tx, schedule.id(), at);
        story = new JobStory(tx, schedule, at, times);
    }

    Explanation answer() {
        return History.covering(tx, schedule.id(), at)
                .filter(job -> job.origin().scheduledFor().equals(at)
                        || version.timetable().hasSlotAt(at))
                .map(story::of)
                .map(found -> isAhead() ? found.after(SETTLED_AHEAD) : found)
                .orElseGet(this::withoutRecord);
    }

    private boolean isAhead() {
        return at.isAfter(tx.now().plus(LockedSchedule.FURTHEST_AHEAD));
    }

    private Explanation withoutRecord() {
        Instant next = schedule.nextSlot().orElse(Instant.MAX);
        Timetable timetable = version.timetable();
        if (at.equals(next) || (at.isAfter(next) && schedule.rules().timetable().hasSlotAt(at))) {
            return unsettled();
        }
        if (version.status() == ScheduleStatus.DELETED) {
            return Explanation.withoutSlot(
                    Explanation.Outcome.DELETED,
                    version.actor() + " deleted the schedule at " + times.of(version.since()) + ".");
        }
        if (!at.isAfter(schedule.createdAt()) && !isExpiredFirstSlot()) {
            return Explanation.withoutSlot(
                    Explanation.Outcome.NOT_CREATED,
                    "The schedule was not created until " + times.of(schedule.createdAt()) + ".");
        }
        if (timetable.startsAt() != null && at.isBefore(timetable.startsAt())) {
            return Explanation.withoutSlot(
                    Explanation.Outcome.OUT_OF_BOUNDS,
                    "The schedule was set not to start before " + times.ofSlot(timetable.startsAt()) + ".");
        }
        if (timetable.endsAt() != null && at.isAfter(timetable.endsAt())) {
            return Explanation.withoutSlot(
                    Explanation.Outcome.OUT_OF_BOUNDS,
                    "The schedule was set to end at " + times.ofSlot(timetable.endsAt()) + ".");
        }
        return timetable.hasSlotAt(at) ? story.withoutItsRecord() : noSlot();
    }

    /** A first slot may lie before the creation. One that is recent and has no record was a deleted namesake's. */
    private boolean isExpiredFirstSlot() {
        return version.timetable()
                        .first(schedule.createdAt())
                        .filter(at::equals)
                        .isPresent()
                && schedule.createdAt().plus(Duration.ofDays(1)).isBefore(tx.now());
    }

    /** A slot that has neither a job nor a skip yet. */
    private Explanation unsettled() {
        Instant fire = schedule.rules().fireTime(schedule.id(), at);
        Pause pause = schedule.pause();
        if (pause != null && (pause.resumeAt() == null || fire.isBefore(pause.resumeAt()))) {
            return schedule.rules().timetable().timing() instanceof OneShot
                    ? Explanation.withoutJob(
                            Explanation.Outcome.HELD, "It fires when the schedule is resumed. " + story.whoHasPaused())
                    : Explanation.withoutJob(
                            Explanation.Outcome.PAUSED,
                            (fire.isAfter(tx.now())
                                            ? "It will be skipped, unless the schedule is resumed first. "
                                            : "It did not run, since the schedule is paused. ")
                                    + story.whoHasPaused());
        }
        return Explanation.withoutJob(
                Explanation.Outcome.OPEN,
                fire.isAfter(tx.now())
                        ? "It has not come yet, and is due at " + times.of(fire) + "."
                        : "It is due, and no node has taken it up yet; check that a ticker runs.");
    }

    private Explanation noSlot() {
        Timetable timetable = version.timetable();
        Optional<Instant> before = timetable
                .next(at.minus(NEARBY))
                .filter(at::isAfter)
                .map(first -> timetable.passed(first, at).latest())
                .filter(slot -> slot.isAfter(version.since()));
        return Explanation.withoutSlot(
                Explanation.Outcome.NO_SLOT,
                "The schedule has no slot at that instant. Its timing then: "
                        + times.of(timetable.timing()) + "."
                        + before.map(slot -> neighbour("before", slot)).orElse("")
                        + timetable
                                .next(at)
                                .map(slot -> neighbour("after", slot))
                                .orElse(""));
    }

    private String neighbour(String side, Instant slot) {
        return " By that, the slot " + side + " it is " + times.ofSlot(slot) + "."
                + version.timetable()
                        .timing()
                        .note(slot)
                        .map(note -> " " + note + ".")
                        .orElse("");
    }
}
