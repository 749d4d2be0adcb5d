package io.sentin8.cron.settings;

import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Where the relay publishes. Each producer setting has a variable: {@code sasl.mechanism} is {@code CRON_KAFKA_SASL_MECHANISM}. */
public record KafkaSettings(String topic, Map<String, Object> producer) {
    private static final String SERVERS = "CRON_KAFKA_BOOTSTRAP_SERVERS";
    private static final String TOPIC = "CRON_KAFKA_TOPIC";
    private static final String MECHANISM = "CRON_KAFKA_SASL_MECHANISM";

    private static final Map<String, Object> DEFAULTS = Map.of(
            "client.id",
            "sentin8-cron",
            "batch.size",
            256 << 10,
            "linger.ms",
            20,
            "max.block.ms",
            2_000,
            "enable.metrics.push",
            false,
            "sasl.login.connect.timeout.ms",
            2_000,
            "sasl.login.read.timeout.ms",
            5_000,
            "sasl.login.retry.backoff.max.ms",
            500);

    /** A broker's name may not resolve while it is down, and that must not keep a node from starting. */
    private static final Map<String, Object> WHILE_CHECKING = Map.of("bootstrap.resolve.timeout.ms", 60_000L);

    /** Nor must an outage of the broker's issuer. JAAS passes on only the text of a login's failure. */
    private static final Pattern ISSUER_IS_AWAY = Pattern.compile(
            "java\\.net\\.(Connect|NoRouteToHost|UnknownHost|Socket|SocketTimeout)Exception|The unexpected response code");

    /** Order and delivery rest on these. A batch that expired would let a later one overtake it. */
    private static final Map<String, Object> FIXED = Map.of(
            "acks", "all",
            "enable.idempotence", true,
            "retries", Integer.MAX_VALUE,
            "delivery.timeout.ms", Integer.MAX_VALUE,
            "partitioner.ignore.keys", false,
            "key.serializer", StringSerializer.class,
            "value.serializer", ByteArraySerializer.class);

    static @Nullable KafkaSettings from(SettingSource source) {
        source.needs(TOPIC, SERVERS);
        String servers = source.text(SERVERS).orElse(null);
        if (servers == null) {
            return null;
        }
        if (!servers.matches("[^\\s,]+:\\d{1,5}(\\s*,\\s*[^\\s,]+:\\d{1,5}){0,99}")
                || Stream.of(servers.split(",", -1)).anyMatch(server -> port(server) > 65_535)) {
            throw SettingSource.refusal(SERVERS, servers, "host:port, or several with commas");
        }
        String topic = source.text(TOPIC).orElse("sentin8.cron.events");
        if (!topic.matches("(?!\\.\\.?$)[A-Za-z0-9._-]{1,249}")) {
            throw SettingSource.refusal(TOPIC, topic, "1 to 249 of A-Z, a-z, 0-9, '.', '_' and '-'");
        }
        return new KafkaSettings(topic, producer(source));
    }

    private static int port(String server) {
        return Integer.parseInt(server.substring(server.lastIndexOf(':') + 1).strip());
    }

    private static Map<String, Object> producer(SettingSource source) {
        // The producer would look for the mechanism only once it has a connection.
        String mechanism = source.text(MECHANISM).orElse("GSSAPI");
        if (!mechanism.matches("PLAIN|SCRAM-SHA-(256|512)|OAUTHBEARER|GSSAPI")
                && source.text("CRON_KAFKA_SASL_CLIENT_CALLBACK_HANDLER_CLASS").isEmpty()) {
            throw SettingSource.refusal(
                    MECHANISM, mechanism, "PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, OAUTHBEARER or GSSAPI");
        }
        Map<String, Object> settings = new HashMap<>(DEFAULTS);
        for (String name : ProducerConfig.configNames()) {
            String variable = "CRON_KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_');
            source.text(variable).ifPresent(value -> {
                boolean relied = FIXED.containsKey(name) || name.equals("transactional.id");
                if (relied && !value.equalsIgnoreCase(String.valueOf(FIXED.get(name)))) {
                    throw new StartupRefusal(variable + " cannot be set: the relay's order and delivery rest on it");
                }
                settings.put(name, value);
            });
        }
        settings.putAll(FIXED);
        KafkaOAuth.complete(settings);
        check(settings);
        return Map.copyOf(settings);
    }

    /** Builds a producer as the relay will, which loads its classes, keys and certificates, and logs in. */
    private static void check(Map<String, Object> settings) {
        Map<String, Object> trial = new HashMap<>(settings);
        trial.putAll(WHILE_CHECKING);
        try {
            new KafkaProducer<>(trial).close(Duration.ZERO);
        } catch (KafkaException failure) {
            String cause = cause(failure);
            if (!ISSUER_IS_AWAY.matcher(cause).find()) {
                throw new StartupRefusal("A CRON_KAFKA_ setting is wrong: " + cause, failure);
            }
        }
    }

    /** What a failure of the producer says, on one line. Kafka wraps the cause several times. */
    public static String cause(RuntimeException failure) {
        return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(link ->
                        link.getCause() == null || !link.getCause().toString().equals(link.getMessage()))
                .map(link -> link instanceof KafkaException ? link.getMessage() : link.toString())
                .flatMap(message -> String.valueOf(message).lines().limit(1))
                .distinct()
                .collect(Collectors.joining(": "));
    }

    @Override
    public String toString() {
        return topic;
    }
}
