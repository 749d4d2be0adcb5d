package io.sentin8.cron.feed;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.parse;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.boot.Node;
import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.testing.Broker;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Documents;
import io.sentin8.cron.testing.LoggedLines;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** A packaged node relays to a real broker, by OAUTHBEARER. A second node, in this process, stands by to take over. */
class RelayIT {
    @RegisterExtension
    final Programs programs = new Programs();

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void aStockConsumerGetsEveryEventInOrderThroughABrokersOutageAndTheRelaysDeath() throws IOException, SQLException {
        DatabaseLogin database = TestDatabase.POSTGRES.prepare("with_kafka");
        int port = Listener.freePort(0);
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Broker broker = new Broker();
                Owner owner = new Owner();
                LoggedLines standbyLog = new LoggedLines(Relay.class)) {
            Map<String, String> settings = TestDatabase.settings(database, port);
            settings.putAll(broker.oauthSettings());
            Programs.Run relaying = programs.run(settings, "serve").ready();
            settings.putAll(broker.settings());
            Client api =
                    Client.inNewEnvironment().at("http://127.0.0.1:" + port).calling(owner);
            for (int index = 0; index < 100; index++) {
                api.create(
                        owner, "load-" + index, "'interval_ms': 1000, 'overlap': 'allow', 'payload': {'digits': 1.10}");
            }
            broker.readUntil(records -> records.size() > 300);

            try (Node standby = new Node(Settings.from(new SettingSource(settings::get)), InstantSource.system())) {
                standby.keepRunning(threads);
                int before = relaying.output().length();
                Callable<String> log = () -> relaying.output().substring(before) + standbyLog.lines();
                broker.stop();
                owner.awaitCalls(owner.calls().size() + 500);
                patiently().until(() -> api.metric("outbox_lag_seconds") > 3);
                patiently().until(log, text -> text.contains("Kafka takes no events, so they wait: No broker answers"));

                broker.start();
                patiently().until(() -> api.metric("outbox_lag_seconds") < 3);
                patiently().until(log, text -> text.contains("Kafka takes events again"));

                relaying.process().descendants().forEach(ProcessHandle::destroyForcibly);
                owner.awaitCalls(owner.calls().size() + 300);
                standby.engine().stop();
                Map<String, List<JsonNode>> feed = bySchedule(feed(standby, api.environment()).stream());
                List<ConsumerRecord<String, String>> records =
                        broker.readUntil(read -> bySchedule(events(read)).equals(feed));

                assertThat(feed).hasSize(100);
                assertThat(records).allSatisfy(record -> {
                    assertThat(record.key()).isEqualTo(fields(parse(record.value()), "subject"));
                    assertThat(record.value()).containsPattern("\"digits\":1\\.10|job:skipped");
                    assertThat(new String(
                                    record.headers().lastHeader("content-type").value(), UTF_8))
                            .startsWith("application/cloudevents+json");
                });
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static List<JsonNode> feed(Node node, String environment) {
        Feed feed = new Feed(node.transactions());
        Access access = new Access(Rig.OPERATOR, new Environment(environment));
        List<JsonNode> events = new ArrayList<>();
        JsonNode page = shown(feed.read(access, query()));
        while (events.addAll(items(page))) {
            page = shown(feed.read(access, query("cursor=" + fields(page, "next_cursor"))));
        }
        return events;
    }

    private static Stream<JsonNode> events(List<ConsumerRecord<String, String>> records) {
        return records.stream().map(ConsumerRecord::value).distinct().map(Documents::parse);
    }

    private static Map<String, List<JsonNode>> bySchedule(Stream<JsonNode> events) {
        return events.collect(Collectors.groupingBy(event -> fields(event, "subject")));
    }
}
