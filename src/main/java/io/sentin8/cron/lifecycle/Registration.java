package io.sentin8.cron.lifecycle;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Parts;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.definition.Definition;
import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.event.AuditEntry;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.event.Outbox;
import io.sentin8.cron.event.Snapshot;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.LabelIndex;
import io.sentin8.cron.schedule.Progress;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.schedule.ScheduleLocks;
import io.sentin8.cron.schedule.StateRow;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Saved;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.Timetable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Creates schedules. It is safe to repeat, so a service can register its schedules at every start, from every host. */
public final class Registration {
    public static final int MAX_BATCH = 1_000;

    private static final int READ_AT_ONCE = 100;

    /** Asking for an order settles which index is taken. While the table looks empty, any seems as good as another. */
    private static final String OF_WANTED_NAME =
            " where env = cron.env() and name between wanted.name and wanted.name and status <> 'deleted' order by name limit 1) found";

    private static final String BY_NAME =
            "select found.* from unnest(?::text[]) wanted(name), lateral (" + Schedule.SELECT + OF_WANTED_NAME;

    public static final String PAYLOAD_SIZES = """
            select found.* from unnest(?::text[]) wanted(name), lateral (
                select id, name, octet_length(payload) as bytes from cron.schedule""" + OF_WANTED_NAME;

    private final Transactions transactions;

    public Registration(Transactions transactions) {
        this.transactions = transactions;
    }

    public Saved<Schedule> create(Access access, Fields body) {
        Tenant tenant = access.as(Role.WRITE);
        Draft draft = Draft.from(body);
        body.check();
        return transactions
                .write(tenant, tx -> register(tx, body, List.of(requireNonNull(draft))))
                .get(0);
    }

    /** All or nothing. */
    public List<Schedule> createAll(Access access, Fields body) {
        Tenant tenant = access.as(Role.WRITE);
        List<Draft> drafts = Draft.fromEach(body.requiredObjects("schedules", MAX_BATCH), tenant.environment());
        body.check();
        return transactions.write(tenant, tx -> register(tx, body, drafts)).stream()
                .map(Saved::value)
                .toList();
    }

    public static List<Saved<Schedule>> register(Tx tx, Fields request, List<Draft> drafts) {
        Map<String, Integer> taken =
                holdNames(tx, drafts.stream().map(Draft::name).toList());
        Map<String, Schedule> byName = repeats(tx, drafts, taken);
        List<Draft> fresh = drafts.stream()
                .filter(draft -> !taken.containsKey(draft.name()))
                .toList();
        Draft.rejectUncovered(tx, fresh);
        List<Schedule> created = new ArrayList<>();
        for (Draft draft : fresh) {
            Schedule schedule = newSchedule(tx, draft);
            if (byName.putIfAbsent(draft.name(), schedule) == null) {
                created.add(schedule);
            }
        }
        refuseRedefinitions(drafts, byName);
        request.refuseIfInvalid();
        store(tx, created);
        return drafts.stream()
                .map(draft -> new Saved<>(requireNonNull(byName.get(draft.name())), !taken.containsKey(draft.name())))
                .toList();
    }

    /** Keeps others from taking the names. Answers those that are taken, each with the size of its payload. */
    static Map<String, Integer> holdNames(Tx tx, List<String> names) {
        ScheduleLocks.awaitNames(tx, names);
        return tx
                .sql()
                .query(
                        PAYLOAD_SIZES,
                        row -> Map.entry(row.text("name"), row.integer("bytes")),
                        SqlArray.texts(Set.copyOf(names)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /**
     * The stored schedules that a draft repeats. It reads only payloads of the size that was sent, a few schedules at a
     * time, and keeps no others, so that a small request cannot fill the heap.
     */
    public static Map<String, Schedule> repeats(Tx tx, List<Draft> drafts, Map<String, Integer> taken) {
        List<Draft> alike = drafts.stream()
                .filter(draft -> Objects.equals(
                        taken.get(draft.name()), draft.definition().payload().bytes()))
                .toList();
        Map<String, Schedule> byName = new HashMap<>();
        for (List<Draft> part : Parts.byCount(alike, READ_AT_ONCE)) {
            Map<String, Definition> sent =
                    part.stream().collect(Collectors.toMap(Draft::name, Draft::definition, (one, twin) -> one));
            tx.sql().query(BY_NAME, Schedule::from, SqlArray.texts(sent.keySet())).stream()
                    .filter(stored -> stored.definition()
                            .equals(sent.get(stored.definition().name())))
                    .forEach(stored -> byName.put(stored.definition().name(), stored));
        }
        return byName;
    }

    private static Schedule newSchedule(Tx tx, Draft draft) {
        Instant now = tx.now();
        Pause pause = draft.pause();
        if (pause != null) {
            pause.rejectIfOver(draft.fields(), now);
        }
        Instant settled = Predecessor.settledSlot(tx, draft, now);
        Progress progress = new Progress(draft.firstSlot(Timetable::first, now, settled), settled, null, null, 0);
        ScheduleStatus status = pause == null ? ScheduleStatus.ACTIVE : ScheduleStatus.PAUSED;
        return new Schedule(
                Ids.random(now), tx.environment(), draft.definition(), status, pause, progress, false, 1, 1, now, now);
    }

    private static void refuseRedefinitions(List<Draft> drafts, Map<String, Schedule> byName) {
        List<FieldError> conflicts = drafts.stream()
                .filter(draft -> Optional.ofNullable(byName.get(draft.name()))
                        .filter(stored -> stored.definition().equals(draft.definition()))
                        .isEmpty())
                .map(draft -> new FieldError(
                        draft.fields().path("name"),
                        "there is already a different schedule named " + draft.name()
                                + "; pick another name, or change that schedule",
                        " with PATCH"))
                .toList();
        if (!conflicts.isEmpty()) {
            throw Problem.of(409, conflicts);
        }
    }

    private static void store(Tx tx, List<Schedule> created) {
        tx.sql().write(entities -> created.stream().map(ScheduleEntity::new).forEach(entities::persist));
        LabelIndex.add(tx, created);
        StateRow.insert(tx, created);
        Outbox outbox = new Outbox(tx);
        List<AuditEntry> entries = new ArrayList<>();
        for (Schedule schedule : created) {
            Snapshot snapshot = schedule.snapshot();
            outbox.add(EventType.SCHEDULE_CREATED, schedule.key(), snapshot);
            entries.add(new AuditEntry(
                    EventType.SCHEDULE_CREATED.label(), schedule.id(), schedule.id(), Snapshot.of(null), snapshot));
        }
        outbox.save();
        Journal.record(tx, entries);
    }
}
