package io.sentin8.cron.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.identity.Identity;
import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.launcher.SchemaSetup;
import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Broker;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartupTest {
    @ParameterizedTest
    @CsvSource({
        "CRON_DB_URL, ''",
        "CRON_DB_URL, postgres://localhost/cron",
        "CRON_DB_USER, ' '",
        "CRON_TICK_MS, 99",
        "CRON_TICK_MS, 1s",
        "CRON_TICKER, maybe",
        "CRON_SHUTDOWN_MS, -1",
        "MP_JWT_VERIFY_ISSUER, ''",
        "MP_JWT_VERIFY_AUDIENCES, ''",
        "MP_JWT_VERIFY_PUBLICKEY, ''",
        "MP_JWT_VERIFY_PUBLICKEY, not-a-key",
        "CRON_DEV_CALLBACK_TOKEN, two words",
        "CRON_OAUTH_ISSUER, id.internal",
        "CRON_OAUTH_CLIENT_ID, without-an-issuer",
        "CRON_OIDC_CLIENT_ID, without-a-public-url",
        "CRON_KAFKA_BOOTSTRAP_SERVERS, no-port",
        "CRON_KAFKA_TOPIC, without-servers",
        "CRON_CA_FILE, pom.xml",
        "MP_JWT_VERIFY_PUBLICKEY_ALGORITHM, HS256",
        "MP_JWT_TOKEN_HEADER, Cookie",
        "CRON_SIGNING_KEY_FILE, without-a-public-url",
        "CRON_GRANTS_FILE, pom.xml",
        "CRON_GRANTS_FILE, absent.json"
    })
    void aBadSettingIsRefusedByName(String name, String value) {
        assertThatThrownBy(() -> settingsWith(name, value))
                .isInstanceOf(StartupRefusal.class)
                .hasMessageContaining(name);
    }

    @ParameterizedTest
    @CsvSource({
        "SASL_JAAS_CONFIG, no.such.LoginModule required;, no.such.LoginModule",
        "SASL_OAUTHBEARER_CLIENT_CREDENTIALS_CLIENT_SECRET, '', secret",
        "SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL, id.internal/token, malformed",
        "SASL_MECHANISM, SCRAM-SHA-512, JAAS",
        "SASL_MECHANISM, oauth, OAUTHBEARER",
        "SECURITY_PROTOCOL, SSL, no-such-file.jks",
        "INTERCEPTOR_CLASSES, no.such.Interceptor, no.such.Interceptor",
        "BOOTSTRAP_SERVERS, 127.0.0.1:99999, port",
        "LINGER_MS, soon, linger.ms",
        "CLIENT_ID, with-a-secret-that-the-issuer-refuses, 401"
    })
    void aKafkaSettingThatCannotWorkIsRefusedWithTheCause(String name, String value, String cause) throws IOException {
        try (Owner issuer = new Owner()) {
            issuer.answers(401, "{\"error\": \"invalid_client\"}");
            Map<String, String> settings = kafkaSettings(issuer.url());
            settings.put("CRON_KAFKA_SSL_TRUSTSTORE_LOCATION", "no-such-file.jks");
            settings.put("CRON_KAFKA_" + name, value);

            assertThatThrownBy(() -> Settings.from(new SettingSource(settings::get)))
                    .isInstanceOf(StartupRefusal.class)
                    .hasMessageContainingAll("CRON_KAFKA_", cause)
                    .hasMessageNotContainingAny("sesame", "\n");
        }
    }

    @Test
    void anOutageOfKafkaOrOfItsIssuerKeepsNoNodeFromStarting() throws IOException {
        try (Owner issuer = new Owner()) {
            issuer.answers(503, "");
            for (String endpoint : List.of(issuer.url(), "http://127.0.0.1:" + Listener.freePort(0))) {
                assertThat(KafkaSettings.from(new SettingSource(kafkaSettings(endpoint)::get)))
                        .isNotNull();
            }
        }
        // A malformed literal resolves to nothing, and asks no name server.
        assertThat(settingsWith("CRON_KAFKA_BOOTSTRAP_SERVERS", "[::1::1]:9092").kafka())
                .isNotNull();
    }

    private static Map<String, String> kafkaSettings(String tokenEndpoint) throws IOException {
        Map<String, String> settings = TestDatabase.settings();
        settings.putAll(Broker.oauthSettings("127.0.0.1:" + Listener.freePort(0), tokenEndpoint));
        return settings;
    }

    @Test
    void settingsAreReadAsPeopleTypeThem() {
        assertThat(settingsWith("CRON_TICKER", " FALSE\r").ticker()).isFalse();
        assertThat(settingsWith("CRON_TICK_MS", "250 ").tick()).isEqualTo(Duration.ofMillis(250));
    }

    @Test
    void aTokenForThisApiIsNeverTheCallbackBearer() {
        String token = TestDatabase.KEY.sign(SigningKey.claims("x", List.of(Role.READ), List.of(), Duration.ofHours(1))
                .build());

        assertThatThrownBy(() -> settingsWith("CRON_DEV_CALLBACK_TOKEN", token))
                .hasMessageContaining("own API")
                .hasMessageNotContaining(token);
    }

    @Test
    void aRoleThatCanBypassRowSecurityIsRefused() throws IOException {
        TestDatabase.execute("create role bypasser login bypassrls password 'x'");

        for (DatabaseLogin login : List.of(
                TestDatabase.POSTGRES.superuser("cron"),
                TestDatabase.POSTGRES.createDatabase("cron"),
                new DatabaseLogin(TestDatabase.SERVICE.url(), "bypasser", "x"))) {
            assertThatThrownBy(() -> SchemaCheck.run(login)).hasMessageContaining("bypass row-level security");
        }
    }

    @Test
    void theSchemaMustBeThereCurrentAndGuarded() throws IOException, SQLException {
        DatabaseLogin owner = TestDatabase.POSTGRES.createDatabase("fresh");
        DatabaseLogin service = new DatabaseLogin(owner.url(), "Odd \"name\"", "it's");
        assertThatThrownBy(() -> SchemaCheck.run(
                        new DatabaseLogin(owner.url(), TestDatabase.SERVICE.user(), TestDatabase.SERVICE.password())))
                .hasMessageContaining("init-db");

        assertThat(SchemaSetup.run(owner, service)).isEqualTo(SchemaCheck.VERSION);
        assertThat(SchemaSetup.run(owner, service)).isZero();

        try (Connection connection = owner.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("alter table cron.audit no force row level security");
            assertThatThrownBy(() -> SchemaCheck.run(service))
                    .hasMessageContaining("not forced on these tables: audit");
            statement.execute("update cron.schema_history set version = '999' where version = '1'");
            assertThatThrownBy(() -> SchemaCheck.run(service)).hasMessageContaining("version is 999");
        }
    }

    private static Settings settingsWith(String name, String value) {
        Map<String, String> settings = TestDatabase.settings();
        settings.put(name, value);
        Settings read = Settings.from(new SettingSource(settings::get));
        Identity.check(read);
        return read;
    }
}
