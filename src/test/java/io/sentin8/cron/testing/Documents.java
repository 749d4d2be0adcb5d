package io.sentin8.cron.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** Short ways to write and read JSON in tests, where single quotes stand for double ones. */
public final class Documents {
    private Documents() {}

    public static String quoted(String json) {
        return json.replace('\'', '"');
    }

    public static Fields body(String json) {
        return Fields.ofBody(quoted(json).getBytes(UTF_8));
    }

    /** Takes {@code name=value} pairs. */
    public static Fields query(String... pairs) {
        return Fields.ofQuery(Stream.of(pairs)
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.groupingBy(
                        pair -> pair[0], Collectors.mapping(pair -> pair[1], Collectors.toList()))));
    }

    public static JsonNode parse(String json) {
        return Json.read(json, JsonNode.class);
    }

    /** A service's answer, as a client would see it. */
    public static JsonNode shown(Object answer) {
        return parse(Json.text(answer));
    }

    public static List<JsonNode> items(JsonNode page) {
        return page.path("items").valueStream().toList();
    }

    public static UUID id(JsonNode thing) {
        return UUID.fromString(thing.path("id").asString());
    }

    /** The values of some fields, with spaces between. A name may be a path, such as {@code attempts/0/reason}. */
    public static String fields(JsonNode thing, String... names) {
        return Stream.of(names)
                .map(name -> thing.at("/" + name))
                .map(value -> value.isString() ? value.asString() : value.isMissingNode() ? "-" : value.toString())
                .collect(Collectors.joining(" "));
    }

    public static List<String> each(List<JsonNode> things, String... names) {
        return things.stream().map(thing -> fields(thing, names)).toList();
    }

    /** Waits long enough for a busy machine, and no longer than it takes. */
    public static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(60)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20));
    }

    /** Starts the tasks at the same moment, and answers what each returned. */
    public static <T> List<T> race(int count, IntFunction<T> task) {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        Phaser start = new Phaser(count);
        try {
            List<CompletableFuture<T>> runners = IntStream.range(0, count)
                    .mapToObj(index -> CompletableFuture.supplyAsync(
                            () -> {
                                start.arriveAndAwaitAdvance();
                                return task.apply(index);
                            },
                            threads))
                    .toList();
            return runners.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdown();
        }
    }
}
