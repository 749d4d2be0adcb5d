package io.sentin8.cron.boot;

import io.sentin8.cron.callback.BearerSource;
import io.sentin8.cron.callback.Courier;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.DatabaseClock;
import io.sentin8.cron.firing.Engine;
import io.sentin8.cron.insight.Activity;
import io.sentin8.cron.job.Facts;
import io.sentin8.cron.queue.WaitingRoom;
import io.sentin8.cron.retention.Retention;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.settings.TokenTrust;
import io.sentin8.cron.tenant.Transactions;
import java.lang.System.Logger.Level;
import java.time.InstantSource;
import java.util.stream.Stream;

/** One node's services, wired by hand. The server and the tests that need no server build it the same way. */
public final class Node implements AutoCloseable {
    private final Database requests;
    private final Database engineDatabase;

    private final Courier courier;
    private final Engine engine;
    private final Transactions transactions;
    private final Retention retention;
    private final WaitingRoom waitingRoom;
    private final InstantSource clock;
    private final Activity activity;
    private final TokenTrust trust;
    private volatile boolean closed;

    public Node(Settings settings, InstantSource clock) {

        this.clock = clock;
        requests = Database.forRequests(settings.database(), settings.poolSize());
        engineDatabase = Database.forEngine(settings.database());
        courier = new Courier(new BearerSource(settings.devCallbackToken()));
        engine = new Engine(settings, engineDatabase, clock, courier);
        transactions = new Transactions(requests, clock, engine::noteChange);
        retention = new Retention(requests, clock, settings.retention());
        waitingRoom = new WaitingRoom(transactions, requests, settings.database(), clock);
        trust = settings.trust();
        activity = new Activity(transactions);
        Stream.of(requests, engineDatabase).forEach(database -> database.observe(Facts.class, activity::note));
    }

    boolean isClosed() {
        return closed;
    }

    void storeActivity() {
        activity.store(engine::isInBurst);
    }

    public Activity activity() {
        return activity;
    }

    TokenTrust trust() {
        return trust;
    }

    Database requestDatabase() {
        return requests;
    }

    public void removeExpired() {
        retention.sweep(() -> closed);
    }

    void synchroniseClock() {
        if (clock instanceof DatabaseClock databaseClock) {
            databaseClock.synchronise(engineDatabase);
        }
    }

    public InstantSource clock() {
        return clock;
    }

    public WaitingRoom waitingRoom() {
        return waitingRoom;
    }

    public Engine engine() {
        return engine;
    }

    public Transactions transactions() {
        return transactions;
    }

    Database engineDatabase() {
        return engineDatabase;
    }

    @Override
    public void close() {
        closed = true;
        waitingRoom.close();
        engine.stop();
        try {
            activity.store(() -> false);
        } catch (RuntimeException failure) {
            System.getLogger(Node.class.getName()).log(Level.DEBUG, "The charts lose their last seconds", failure);
        }
        courier.close();
        engineDatabase.close();
        requests.close();
    }
}
