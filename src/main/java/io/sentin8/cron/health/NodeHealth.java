package io.sentin8.cron.health;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.sentin8.cron.callback.CallbackClient;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.firing.Engine;
import io.sentin8.cron.firing.EngineHealth;
import io.sentin8.cron.identity.BearerSource;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.queue.WaitingWorkers;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.timing.Zones;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether this node can fire, and if not, why. */
public final class NodeHealth {
    private static final Logger LOG = System.getLogger(NodeHealth.class.getName());

    /** Anyone may ask, so the database is asked only this often. */
    private static final Duration PROBE_EVERY = Duration.ofMillis(200);

    private static final Duration CHECK_EVERY = Duration.ofSeconds(2);

    /** Far longer than a loop sleeps, or than the database lets it wait for a lock or a reply. */
    private static final Duration HANG = Duration.ofMinutes(3);

    /**
     * A node with its ticker switched off is up. So is one whose token service is not, since it still serves requests.
     *
     * @param causes why it is down; empty if it is up
     * @param warnings what keeps some schedules from firing, while the node is of use to the others
     */
    public record Report(
            Database.State database,
            EngineHealth.Pulse ticker,
            BearerSource.Status tokenService,
            List<String> causes,
            List<String> warnings) {
        public boolean databaseAnswers() {
            return database != Database.State.DOWN;
        }

        public boolean isUp() {
            return causes.isEmpty();
        }

        public JsonObject view() {
            return new JsonObject()
                    .put("status", isUp() ? "up" : "down")
                    .put("causes", causes)
                    .put("warnings", warnings)
                    .put("database", database)
                    .put("ticker", ticker)
                    .put("token_service", tokenService)
                    .put("zone_data", Zones.DATA_VERSION);
        }
    }

    /** One kind of transaction on schedules, and those on which it fails. */
    private record Step(String doing, SetAside failing) {}

    private final Database database;
    private final Engine engine;
    private final CallbackClient callbacks;
    private final ClockWatch clock;
    private final List<Step> steps;
    private final LoadingCache<Database, Database.State> probe = Caffeine.newBuilder()
            .expireAfterWrite(PROBE_EVERY)
            .executor(Runnable::run)
            .build(Database::state);
    private volatile Optional<String> hiddenWork = Optional.empty();
    private List<String> logged = List.of();

    public NodeHealth(
            Database database, Engine engine, CallbackClient callbacks, WaitingWorkers workers, ClockWatch clock) {
        this.database = database;
        this.engine = engine;
        this.callbacks = callbacks;
        this.clock = clock;
        steps = List.of(
                new Step("Firing", engine.unfired()),
                new Step("Recording", engine.unrecorded()),
                new Step("Leasing", workers.setAside()));
    }

    public Report report() {
        Database.State state = probe.get(database);
        return new Report(
                state,
                engine.health().pulse(),
                callbacks.bearers().status(),
                switch (state) {
                    case UP -> causes();
                    case READ_ONLY -> List.of("The database is read-only");
                    case DOWN -> List.of("No primary database answers");
                },
                Stream.concat(
                                steps.stream()
                                        .flatMap(step -> step
                                                .failing()
                                                .summary()
                                                .map(which -> step.doing() + " fails for " + which)
                                                .stream()),
                                clock.warnings().stream())
                        .toList());
    }

    private List<String> causes() {
        return Stream.of(
                        hiddenWork.stream(),
                        callbacks.checkAndHeal().stream(),
                        steps.stream()
                                .flatMap(step -> step
                                        .failing()
                                        .stall()
                                        .map(cause -> step.doing() + " fails in every batch: " + cause)
                                        .stream()),
                        engine.health().causes().stream())
                .flatMap(causes -> causes)
                .toList();
    }

    /** Only what hangs in this process. A restart does nothing for a database that is away, locked or broken. */
    public boolean needsRestart() {
        return engine.health().hangsFor(HANG) && probe.get(database) == Database.State.UP;
    }

    /** Makes the checks that no probe should wait for, and answers how long until the next. */
    public Duration check() {
        try {
            if (probe.get(database) != Database.State.DOWN) {
                hiddenWork = SchemaCheck.whyDueWorkIsHidden(database);
                clock.check();
            }
        } finally {
            logChanges();
        }
        return CHECK_EVERY;
    }

    /** Logs each trouble as it begins and as it ends. A schedule that is set aside has a line of its own. */
    private synchronized void logChanges() {
        List<String> troubles = Stream.concat(
                        report().causes().stream().map(cause -> "This node is down. " + cause),
                        clock.warnings().stream())
                .toList();
        troubles.stream()
                .filter(trouble -> !logged.contains(trouble))
                .forEach(trouble -> LOG.log(Level.ERROR, trouble));
        if (troubles.isEmpty() && !logged.isEmpty()) {
            LOG.log(Level.WARNING, "This node is well again");
        }
        logged = troubles;
    }
}
