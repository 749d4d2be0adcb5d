package io.sentin8.cron.db;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Work that one node at a time does. The holder keeps it by asking again, and loses it by falling silent. */
public final class LeaderLease {
    private static final Duration TERM = Duration.ofSeconds(5);
    private static final long ASK_EVERY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final String TAKE = """
            insert into cron.leader_lease as old (name, holder, until) values (?, ?, now() + make_interval(secs => ?))
            on conflict (name) do update set holder = excluded.holder, until = excluded.until
            where old.holder = excluded.holder or old.until < now()
               or old.until > excluded.until + interval '1 min' -- the clock has been set back
            """;
    private static final String RESIGN = "update cron.leader_lease set until = now() where name = ? and holder = ?";
    private static final String HELD_LATELY =
            "select from cron.leader_lease where name = ? and until > now() - make_interval(secs => ?)";

    private final Database database;
    private final String name;
    private final UUID holder = UUID.randomUUID();
    private long askAt = System.nanoTime();
    private boolean held;

    public LeaderLease(Database database, String name) {
        this.database = database;
        this.name = name;
    }

    /** Takes the lease if it is free. A node that freezes may believe in it too long, so the work must bear a repeat. */
    public synchronized boolean isOurs() {
        long now = System.nanoTime();
        if (now - askAt >= 0) {
            held = false;
            held = database.inTransaction(session -> session.execute(TAKE, name, holder, TERM.toSeconds()) == 1);
            askAt = now + ASK_EVERY_NANOS;
        }
        return held;
    }

    /** Lets another node take over at once. */
    public synchronized void resign() {
        if (held) {
            held = false;
            database.inTransaction(session -> session.execute(RESIGN, name, holder));
        }
    }

    public static boolean wasHeldWithin(Database database, String name, Duration period) {
        return database.inTransaction(session -> session.first(HELD_LATELY, row -> true, name, period.toSeconds())
                .isPresent());
    }
}
