package example;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A worker with a typed handler for each job type. It extends its lease while it works, and finishes its job on SIGTERM. */
public final class QueueWorker {
    public record Greeting(String name) {}

    public record Report(int seconds) {}

    private interface Work<T> {
        void run(T payload) throws Exception;
    }

    private record Handler<T>(Class<T> type, Work<T> work) {
        Void handle(JsonNode payload) throws Exception {
            work.run(JsonMapper.shared().treeToValue(payload, type));
            return null;
        }
    }

    private static final Map<String, Handler<?>> HANDLERS = Map.of(
            "greet", new Handler<>(Greeting.class, greeting -> System.out.println("Hello, " + greeting.name())),
            "report", new Handler<>(Report.class, report -> TimeUnit.SECONDS.sleep(report.seconds())));

    /** Short, so that a dead worker's job soon goes to another. */
    private static final int LEASE_MS = Integer.parseInt(System.getenv().getOrDefault("LEASE_MS", "15000"));

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private QueueWorker() {}

    public static void main(String[] arguments) throws InterruptedException {
        String lease = "queues/" + setting("CRON_QUEUE") + "/lease";
        CountDownLatch stop = new CountDownLatch(1);
        Thread worker = new Thread(() -> {
            try {
                while (stop.getCount() > 0) {
                    leaseAndRun(lease);
                }
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(stop, worker)));
        worker.start();
        worker.join();
    }

    private static void finish(CountDownLatch stop, Thread worker) {
        stop.countDown();
        try {
            worker.join();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static void leaseAndRun(String lease) throws InterruptedException {
        try {
            for (JsonNode job :
                    post(lease, Map.of("wait_ms", 5_000, "lease_ms", LEASE_MS)).path("items")) {
                run(job);
            }
        } catch (IOException failure) {
            System.err.println(failure); // any job that it held comes back when its lease runs out
            Thread.sleep(1_000);
        }
    }

    private static void run(JsonNode job) throws IOException, InterruptedException {
        String path = "jobs/" + job.path("id").asString();
        String token = job.path("lease_token").asString();
        String type = job.path("job_type").asString();
        System.out.println("Running " + type + " " + job.path("idempotency_key").asString());
        FutureTask<Void> task =
                new FutureTask<>(() -> Objects.requireNonNull(HANDLERS.get(type), "No handler for " + type)
                        .handle(job.path("payload")));
        new Thread(task).start();
        try {
            while (!endsSoon(task)) {
                post(path + "/extend", Map.of("lease_token", token, "lease_ms", LEASE_MS));
            }
            post(path + "/complete", Map.of("lease_token", token));
        } catch (ExecutionException failure) {
            post(
                    path + "/fail",
                    Map.of("lease_token", token, "error", failure.getCause().toString()));
        } finally {
            task.cancel(true); // if the lease is lost, the job belongs to another worker
        }
    }

    private static boolean endsSoon(FutureTask<Void> task) throws ExecutionException, InterruptedException {
        try {
            task.get(LEASE_MS / 3, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException stillAtWork) {
            return false;
        }
    }

    private static JsonNode post(String path, Map<String, Object> body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(setting("CRON_URL") + "/v1/" + path + "?target_env_id=" + setting("CRON_ENV")))
                .header("Authorization", "Bearer " + setting("CRON_TOKEN"))
                .timeout(Duration.ofSeconds(30))
                .POST(HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body)))
                .build();
        HttpResponse<String> reply = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        if (reply.statusCode() != 200) {
            throw new IOException(path + ": " + reply.body());
        }
        return JsonMapper.shared().readTree(reply.body());
    }

    private static String setting(String name) {
        return Objects.requireNonNull(System.getenv(name), "Set " + name);
    }
}
