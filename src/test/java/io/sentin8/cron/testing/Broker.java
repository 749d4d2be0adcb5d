package io.sentin8.cron.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.SignedJWT;
import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.launcher.SigningKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A real Kafka broker on loopback, in a process of its own. Clients must sign in by SASL: PLAIN or OAUTHBEARER. */
public final class Broker implements AutoCloseable {
    public static final String TOPIC = "cron-events";
    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"cron\" password=\"sesame\"";

    private final Path folder = Files.createTempDirectory("sentin8-cron-kafka-");
    private final Path config = folder.resolve("server.properties");
    private final Path keys = folder.resolve("keys.json");
    private final int port = Listener.freePort(0);
    private final Owner issuer = new Owner();
    private Process process;

    public Broker() throws IOException {
        issuer.answers(200, "{\"access_token\": \"" + token() + "\"}");
        Files.writeString(config, """
                process.roles=broker,controller
                node.id=1
                controller.quorum.voters=1@127.0.0.1:%2$d
                listeners=SASL_PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
                controller.listener.names=CONTROLLER
                listener.security.protocol.map=SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
                inter.broker.listener.name=SASL_PLAINTEXT
                sasl.enabled.mechanisms=PLAIN,OAUTHBEARER
                sasl.mechanism.inter.broker.protocol=PLAIN
                listener.name.sasl_plaintext.plain.sasl.jaas.config=%3$s user_cron="sesame";
                listener.name.sasl_plaintext.oauthbearer.sasl.jaas.config=%5$s.OAuthBearerLoginModule required;
                listener.name.sasl_plaintext.oauthbearer.sasl.server.callback.handler.class=%5$s.OAuthBearerValidatorCallbackHandler
                sasl.oauthbearer.jwks.endpoint.url=%6$s
                sasl.oauthbearer.expected.audience=kafka
                sasl.oauthbearer.expected.issuer=kafka-issuer
                log.dirs=%4$s
                num.partitions=3
                log.cleaner.enable=false
                """.formatted(
                        port,
                        Listener.freePort(0),
                        LOGIN,
                        folder.resolve("data"),
                        "org.apache.kafka.common.security.oauthbearer",
                        keys.toUri()));

        Process format =
                java("kafka.tools.StorageTool", "format", "-t", "c2VudGluOC1jcm9uLXRlcw", "-c", config.toString());
        assertThat(format.onExit().join().exitValue())
                .as(Files.readString(folder.resolve("log")))
                .isZero();
        start();
    }

    /** Signed by a new key, which the broker will trust. */
    private String token() throws IOException {
        try {
            RSAKey key = new RSAKeyGenerator(2_048).keyID("only").generate();
            Files.writeString(keys, new JWKSet(key).toString());
            SignedJWT token = new SignedJWT(
                    new JWSHeader.Builder(JWSAlgorithm.RS256).keyID("only").build(),
                    SigningKey.claims("cron", List.of(), List.of(), Duration.ofHours(1))
                            .audience("kafka")
                            .issuer("kafka-issuer")
                            .build());
            token.sign(new RSASSASigner(key));
            return token.serialize();
        } catch (JOSEException failure) {
            throw new IOException(failure);
        }
    }

    private Process java(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Programs.jdk("java"),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=" + keys.toUri(),
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    public void start() throws IOException {
        process = java("kafka.Kafka", config.toString());
        Documents.patiently()
                .until(
                        () -> Files.readString(folder.resolve("log")),
                        log -> log.contains("Kafka Server started") || !process.isAlive());
        assertThat(process.isAlive())
                .as(Files.readString(folder.resolve("log")))
                .isTrue();
    }

    public void stop() {
        process.destroy();
        process.onExit().join();
    }

    /** What a node needs in order to relay to this broker. */
    public Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>(Map.of("CRON_KAFKA_TOPIC", TOPIC));
        client().forEach((name, value) ->
                settings.put("CRON_KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_'), value.toString()));
        return settings;
    }

    /** The same, for a node that signs in with a token from an issuer. */
    public Map<String, String> oauthSettings() {
        return oauthSettings("127.0.0.1:" + port, issuer.url());
    }

    public static Map<String, String> oauthSettings(String servers, String tokenEndpoint) {
        return Map.of(
                "CRON_KAFKA_BOOTSTRAP_SERVERS", servers,
                "CRON_KAFKA_TOPIC", TOPIC,
                "CRON_KAFKA_SECURITY_PROTOCOL", "SASL_PLAINTEXT",
                "CRON_KAFKA_SASL_MECHANISM", "OAUTHBEARER",
                "CRON_KAFKA_SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL", tokenEndpoint,
                "CRON_KAFKA_SASL_OAUTHBEARER_CLIENT_CREDENTIALS_CLIENT_ID", "cron",
                "CRON_KAFKA_SASL_OAUTHBEARER_CLIENT_CREDENTIALS_CLIENT_SECRET", "sesame");
    }

    private Map<String, Object> client() {
        return Map.of(
                "bootstrap.servers",
                "127.0.0.1:" + port,
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                LOGIN + ";");
    }

    /** Reads the topic from its start with a stock consumer, until what it has read is enough. */
    public List<ConsumerRecord<String, String>> readUntil(Predicate<List<ConsumerRecord<String, String>>> enough) {
        try (KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(client(), new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(IntStream.range(0, 3)
                    .mapToObj(partition -> new TopicPartition(TOPIC, partition))
                    .toList());
            consumer.seekToBeginning(List.of());
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            Documents.patiently().pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(200)).forEach(records::add);
                return enough.test(records);
            });
            return records;
        }
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        issuer.close();
        PathUtils.deleteDirectory(folder);
    }
}
