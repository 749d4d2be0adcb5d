package io.sentin8.cron.settings;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;

/** What Kafka's OAUTHBEARER needs beyond its token endpoint and credentials. */
final class KafkaOAuth {
    private KafkaOAuth() {}

    /** Left alone, Kafka would ignore the endpoint, and make an unsigned token of its own. */
    static void complete(Map<String, Object> producer) {
        if (!OAuthBearerLoginModule.OAUTHBEARER_MECHANISM.equals(producer.get(SaslConfigs.SASL_MECHANISM))
                || !producer.containsKey(SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL)) {
            return;
        }
        producer.putIfAbsent(SaslConfigs.SASL_LOGIN_CALLBACK_HANDLER_CLASS, OAuthBearerLoginCallbackHandler.class);
        producer.putIfAbsent(SaslConfigs.SASL_JAAS_CONFIG, OAuthBearerLoginModule.class.getName() + " required;");
        allow(
                "urls",
                values(
                        producer,
                        SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL,
                        SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_URL));
        allow(
                "files",
                values(
                                producer,
                                SaslConfigs.SASL_OAUTHBEARER_ASSERTION_FILE,
                                SaslConfigs.SASL_OAUTHBEARER_ASSERTION_PRIVATE_KEY_FILE,
                                SaslConfigs.SASL_OAUTHBEARER_ASSERTION_TEMPLATE_FILE)
                        .map(file -> Path.of(file).toAbsolutePath().toString()));
    }

    private static Stream<String> values(Map<String, Object> producer, String... names) {
        return Stream.of(names).map(producer::get).filter(Objects::nonNull).map(Object::toString);
    }

    /** Kafka's lists guard against settings that strangers supply. These come from whoever runs the node. */
    private static synchronized void allow(String kind, Stream<String> places) {
        String property = "org.apache.kafka.sasl.oauthbearer.allowed." + kind;
        System.setProperty(
                property,
                Stream.concat(Stream.of(System.getProperty(property, "").split(",", -1)), places)
                        .filter(place -> !place.isEmpty())
                        .distinct()
                        .collect(Collectors.joining(",")));
    }
}
