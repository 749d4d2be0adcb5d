package io.sentin8.cron.settings;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Where the relay publishes. Each producer setting has a variable: {@code sasl.mechanism} is {@code CRON_KAFKA_SASL_MECHANISM}. */
public record KafkaSettings(String topic, Map<String, Object> producer) {
    private static final String SERVERS = "CRON_KAFKA_BOOTSTRAP_SERVERS";
    private static final String TOPIC = "CRON_KAFKA_TOPIC";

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
            false);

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
        if (!servers.matches("[^\\s,]+:\\d{1,5}(\\s*,\\s*[^\\s,]+:\\d{1,5}){0,99}")) {
            throw SettingSource.refusal(SERVERS, servers, "host:port, or several with commas");
        }
        String topic = source.text(TOPIC).orElse("sentin8.cron.events");
        if (!topic.matches("(?!\\.\\.?$)[A-Za-z0-9._-]{1,249}")) {
            throw SettingSource.refusal(TOPIC, topic, "1 to 249 of A-Z, a-z, 0-9, '.', '_' and '-'");
        }
        return new KafkaSettings(topic, producer(source));
    }

    private static Map<String, Object> producer(SettingSource source) {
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
        try {
            return new ProducerConfig(settings).originals();
        } catch (ConfigException invalid) {
            throw new StartupRefusal("A CRON_KAFKA_ setting is wrong: " + invalid.getMessage(), invalid);
        }
    }

    @Override
    public String toString() {
        return topic;
    }
}
