package io.sentin8.cron.health;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.firing.Engine;
import io.sentin8.cron.identity.BearerSource;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.timing.Zones;
import java.time.Duration;

/** The state of this node's ticker and database. */
public final class Vitals {
    /** Anyone may ask, so the database is asked only this often. */
    private static final Duration PROBE_EVERY = Duration.ofMillis(200);

    /** A node with its ticker switched off is up. So is one whose token service is not, since it still serves requests. */
    public record Report(boolean databaseAnswers, Engine.Pulse ticker, BearerSource.Status tokenService) {
        boolean tickerIsWell() {
            return ticker.alive() || !ticker.enabled();
        }

        boolean isUp() {
            return databaseAnswers && tickerIsWell();
        }

        public JsonObject view() {
            return new JsonObject()
                    .put("status", isUp() ? "up" : "down")
                    .put("database", databaseAnswers ? "up" : "down")
                    .put("ticker", ticker)
                    .put("token_service", tokenService)
                    .put("zone_data", Zones.DATA_VERSION);
        }
    }

    private final Database database;
    private final Engine engine;
    private final BearerSource bearers;
    private final LoadingCache<Database, Boolean> probe = Caffeine.newBuilder()
            .expireAfterWrite(PROBE_EVERY)
            .executor(Runnable::run)
            .build(Database::answers);

    public Vitals(Database database, Engine engine, BearerSource bearers) {
        this.bearers = bearers;
        this.database = database;
        this.engine = engine;
    }

    public Report report() {
        return new Report(probe.get(database), engine.pulse(), bearers.status());
    }
}
