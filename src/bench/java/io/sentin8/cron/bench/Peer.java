package io.sentin8.cron.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonObject;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import javax.sql.DataSource;
import org.apache.hc.client5.http.async.methods.SimpleRequestBuilder;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.async.MinimalHttpAsyncClient;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;

/** Another scheduler, and the main class of its process. Each job makes the product's call, with its HTTP client. */
abstract sealed class Peer permits DbSchedulerPeer, QuartzPeer, JobRunrPeer {
    enum Kind {
        DB_SCHEDULER("db-scheduler, 20 ms poll", DbSchedulerPeer.UNRECORDED),
        DB_SCHEDULER_EAGER("db-scheduler, 1 ms poll", DbSchedulerPeer.UNRECORDED),
        QUARTZ("Quartz", "select exists (select from qrtz_fired_triggers where sched_time <= %d)"),
        JOBRUNR(
                "JobRunr",
                "select exists (select from jobrunr_jobs where state in ('SCHEDULED', 'ENQUEUED', 'PROCESSING'))");

        final String title;
        final String unrecorded;

        Kind(String title, String unrecorded) {
            this.title = title;
            this.unrecorded = unrecorded;
        }
    }

    private static final MinimalHttpAsyncClient HTTP =
            HttpAsyncClients.createMinimal(PoolingAsyncClientConnectionManagerBuilder.create()
                    .setPoolConcurrencyPolicy(PoolConcurrencyPolicy.LAX)
                    .setMaxConnPerRoute(Contender.IN_FLIGHT)
                    .build());

    private static volatile URI receiver;

    abstract void fire(Load load) throws Exception;

    /** Stops polling, and forgets its jobs. */
    abstract void rest() throws Exception;

    public static void main(String[] none) throws Exception {
        java.util.logging.Logger.getLogger("").setLevel(java.util.logging.Level.SEVERE);
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        String[] setup = Json.read(orders.readLine(), String[].class);
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(setup[1]);
        pool.setUsername(setup[2]);
        pool.setPassword(setup[3]);
        pool.setMaximumPoolSize(16);
        pool.setMinimumIdle(2);
        receiver = URI.create(setup[4] + "/schedules/run");
        HTTP.start();
        Peer peer = switch (Kind.valueOf(setup[0])) {
            case DB_SCHEDULER -> new DbSchedulerPeer(pool, Duration.ofMillis(20));
            case DB_SCHEDULER_EAGER -> new DbSchedulerPeer(pool, Duration.ofMillis(1));
            case QUARTZ -> new QuartzPeer(pool);
            case JOBRUNR -> new JobRunrPeer(pool);
        };
        try {
            for (String order = ""; order != null; order = orders.readLine()) {
                if (order.isEmpty()) {
                    peer.rest();
                } else {
                    peer.fire(Json.read(order, Load.class));
                }
                System.out.println("done");
            }
        } catch (Exception failure) {
            System.getLogger("peer").log(Level.ERROR, "The peer failed", failure);
        }
        Runtime.getRuntime().halt(0);
    }

    static void call(String name, Instant due) {
        if (name.startsWith(Load.EMPTY)) {
            return;
        }
        String key = "schedule:" + name + ":" + due.toEpochMilli();
        JsonObject envelope = new JsonObject()
                .put("idempotency_key", key)
                .put("schedule_name", name)
                .put("scheduled_for", due)
                .put("payload", Map.of("kind", "benchmark"));
        try {
            HTTP.execute(
                            SimpleRequestBuilder.post(receiver)
                                    .addHeader("Authorization", "Bearer " + Receiver.BEARER)
                                    .addHeader("Idempotency-Key", '"' + key + '"')
                                    .setBody(Json.bytes(envelope), ContentType.APPLICATION_JSON)
                                    .build(),
                            null)
                    .get();
        } catch (InterruptedException | ExecutionException failure) {
            throw new IllegalStateException(failure);
        }
    }

    static void execute(DataSource database, String sql) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
