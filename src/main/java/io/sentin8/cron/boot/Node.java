package io.sentin8.cron.boot;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.callback.CallbackClient;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.DatabaseClock;
import io.sentin8.cron.db.StuckSessions;
import io.sentin8.cron.deadletter.LetterTaskRunner;
import io.sentin8.cron.feed.Relay;
import io.sentin8.cron.firing.Engine;
import io.sentin8.cron.firing.Ticked;
import io.sentin8.cron.health.ClockWatch;
import io.sentin8.cron.health.NodeHealth;
import io.sentin8.cron.identity.BearerSource;
import io.sentin8.cron.identity.Identity;
import io.sentin8.cron.insight.Activity;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.job.Facts;
import io.sentin8.cron.lifecycle.ZoneUpdate;
import io.sentin8.cron.metrics.JobLog;
import io.sentin8.cron.metrics.Metrics;
import io.sentin8.cron.queue.WaitingWorkers;
import io.sentin8.cron.retention.Retention;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.timing.Zones;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/** One node's services, wired by hand. The server and the tests that need no server build it the same way. */
public final class Node implements AutoCloseable {
    private final Settings settings;
    private final InstantSource clock;
    private final Database requests;
    private final Database engineDatabase;
    private final Identity identity;
    private final BearerSource bearers;
    private final CallbackClient callbacks;
    private final Engine engine;
    private final Transactions transactions;
    private final Retention retention;
    private final WaitingWorkers waitingWorkers;
    private final Activity activity;
    private final LetterTaskRunner letterTasks;
    private final ZoneUpdate zones;
    private final Optional<Relay> relay;
    private final Loop healthCheck;
    private final NodeHealth nodeHealth;
    private final Metrics metrics;
    private volatile boolean closed;

    public Node(Settings settings, InstantSource clock) {
        this.settings = settings;
        this.clock = clock;
        identity = new Identity(settings);
        requests = Database.forRequests(settings.database(), settings.poolSize());
        engineDatabase = Database.forEngine(settings.database());
        bearers = identity.newBearerSource(requests);
        callbacks = new CallbackClient(bearers, settings.tls());
        engine = new Engine(settings, engineDatabase, clock, callbacks);
        transactions = new Transactions(requests, clock);
        relay = Optional.ofNullable(settings.kafka())
                .map(kafka -> new Relay(kafka, requests, clock, engine.burst()::isOn));
        retention = new Retention(requests, clock, settings.retention(), relay.isPresent());
        waitingWorkers = new WaitingWorkers(transactions, requests, settings.database(), clock);
        activity = new Activity(transactions);
        letterTasks = new LetterTaskRunner(requests, transactions, clock);
        zones = new ZoneUpdate(requests, transactions, Zones.DATA_VERSION);

        nodeHealth = new NodeHealth(engineDatabase, engine, callbacks, waitingWorkers, new ClockWatch(requests, clock));
        healthCheck = new Loop("health check", nodeHealth::check);
        metrics = new Metrics(nodeHealth, requests, clock, relay.isPresent());
        engineDatabase.observe(Ticked.class, metrics::note);
        for (Database database : List.of(requests, engineDatabase)) {
            database.observe(Due.News.class, engine::noteDue);
            database.observe(Due.News.class, waitingWorkers::noteDue);
            database.observe(Facts.class, activity::note);
            database.observe(Facts.class, metrics::note);
            database.observe(Facts.class, JobLog::note);
        }
    }

    /** Starts whatever loop is not running. */
    public void keepRunning(Executor executor) {
        engine.keepRunning(executor);
        letterTasks.keepRunning(executor);
        healthCheck.keepRunning(executor);
        relay.ifPresent(present -> present.keepRunning(executor));
    }

    boolean isClosed() {
        return closed;
    }

    void storeActivity() {
        activity.store(engine.burst()::isOn);
    }

    public void removeExpired() {
        retention.sweep(() -> closed);
    }

    void followZoneRules() {
        zones.run(() -> closed);
    }

    void endStuckSessions() {
        StuckSessions.end(engineDatabase, Duration.ofSeconds(10));
    }

    void synchroniseClock() {
        if (clock instanceof DatabaseClock databaseClock) {
            databaseClock.synchronise(engineDatabase);
        }
    }

    public Identity identity() {
        return identity;
    }

    Settings settings() {
        return settings;
    }

    Database requestDatabase() {
        return requests;
    }

    public Activity activity() {
        return activity;
    }

    public InstantSource clock() {
        return clock;
    }

    public WaitingWorkers waitingWorkers() {
        return waitingWorkers;
    }

    public Engine engine() {
        return engine;
    }

    public Transactions transactions() {
        return transactions;
    }

    public LetterTaskRunner letterTasks() {
        return letterTasks;
    }

    public NodeHealth nodeHealth() {
        return nodeHealth;
    }

    public Metrics metrics() {
        return metrics;
    }

    @Override
    public void close() {
        closed = true;
        healthCheck.stop();
        letterTasks.stop();
        waitingWorkers.close();
        engine.stop();
        ifPossible(() -> activity.store(() -> false), "The charts lose their last seconds");
        ifPossible(() -> relay.ifPresent(Relay::close), "Another node relays once this one's term is over");
        callbacks.close();
        bearers.close();
        engineDatabase.close();
        requests.close();
    }

    private static void ifPossible(Runnable work, String otherwise) {
        try {
            work.run();
        } catch (RuntimeException failure) {
            System.getLogger(Node.class.getName()).log(Level.DEBUG, otherwise, failure);
        }
    }
}
