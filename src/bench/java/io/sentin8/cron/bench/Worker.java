package io.sentin8.cron.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;

/** Leases jobs and completes them at once. It does as little as it can, since it shares the machine with the node. */
final class Worker {
    static final String QUEUE = "work";
    static final int COUNT = 8;

    private static final int MOST_JOBS = 250;

    private final Product product;
    private final Tally tally;
    private final int waitMillis;
    private final boolean oneCall;

    /** The jobs to complete, each as JSON. */
    private final List<String> done = new ArrayList<>();

    private final DueTimes dueTimes = new DueTimes();

    private Worker(Product product, Tally tally, int waitMillis) {
        this.product = product;
        this.tally = tally;
        this.waitMillis = waitMillis;
        oneCall = completesAsItLeases(product);
    }

    /** The baseline's API lacks that form. */
    static boolean completesAsItLeases(Product product) {
        return product.distribution.equals(Distribution.CURRENT) && !Boolean.getBoolean("twoCalls");
    }

    /** Returns once the load's jobs are completed. It fails the run if one is lost, early or leased twice. */
    static void runAll(Product product, Tally tally, int waitMillis, Instant limit) {
        Parallel.forEach(COUNT, IntStream.range(0, COUNT), worker -> new Worker(product, tally, waitMillis).run(limit));
        Track.check(product, tally);
    }

    private void run(Instant limit) {
        while (tally.lost() > 0 && Instant.now().isBefore(limit)) {
            if (!oneCall) {
                complete();
            }
            String complete = done.isEmpty() ? "" : ",\"complete\":" + takeDone();
            read(post("lease", "{\"max\":" + MOST_JOBS + ",\"wait_ms\":" + waitMillis + complete + "}"));
        }
        complete();
    }

    private void complete() {
        if (!done.isEmpty()) {
            post("complete", "{\"jobs\":" + takeDone() + "}");
        }
    }

    private String takeDone() {
        String list = "[" + String.join(",", done) + "]";
        done.clear();
        return list;
    }

    private byte[] post(String action, String body) {
        return product.send(product.request(
                "POST", "queues/" + QUEUE + "/" + action + "?", Product.MAIN_ENVIRONMENT, body.getBytes(UTF_8)));
    }

    private void read(byte[] reply) {
        Instant now = Instant.now();
        try (JsonParser parser = JsonMapper.shared().createParser(reply)) {
            parser.nextToken();
            for (String member = parser.nextName(); member != null; member = parser.nextName()) {
                JsonToken value = parser.nextToken();
                if (member.equals("items")) {
                    while (parser.nextToken() == JsonToken.START_OBJECT) {
                        readJob(parser, now);
                    }
                } else if (member.equals("stale") && value == JsonToken.START_ARRAY) {
                    if (parser.nextToken() != JsonToken.END_ARRAY) {
                        throw new IllegalStateException("The job " + parser.getString() + " was not completed");
                    }
                } else {
                    parser.skipChildren();
                }
            }
        }
    }

    private void readJob(JsonParser parser, Instant now) {
        String id = "";
        String token = "";
        String name = "";
        String due = "";
        for (String member = parser.nextName(); member != null; member = parser.nextName()) {
            parser.nextToken();
            switch (member) {
                case "id" -> id = parser.getString();
                case "lease_token" -> token = parser.getString();
                case "schedule_name" -> name = parser.getString();
                case "scheduled_for" -> due = parser.getString();
                default -> parser.skipChildren();
            }
        }
        tally.add(Load.indexOf(name), dueTimes.parse(due), now);
        done.add("{\"id\":\"" + id + "\",\"lease_token\":\"" + token + "\"}");
    }
}
