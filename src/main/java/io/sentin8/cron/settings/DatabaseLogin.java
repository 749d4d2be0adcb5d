package io.sentin8.cron.settings;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/** Where the database is, and who to be there. */
public record DatabaseLogin(String url, String user, String password) {
    public static DatabaseLogin service(SettingSource source) {
        return from(source, "CRON_DB_USER", "CRON_DB_PASSWORD", "the service's database role");
    }

    public static DatabaseLogin admin(SettingSource source) {
        return from(source, "CRON_DB_ADMIN_USER", "CRON_DB_ADMIN_PASSWORD", "the database role that owns the schema");
    }

    private static DatabaseLogin from(SettingSource source, String user, String password, String meaning) {
        String form = "a JDBC URL such as jdbc:postgresql://localhost:5432/cron";
        String url = source.required("CRON_DB_URL", form);
        if (org.postgresql.Driver.parseURL(url, null) == null) {
            throw new StartupRefusal("CRON_DB_URL must be " + form);
        }
        return new DatabaseLogin(
                url, source.required(user, meaning), source.secret(password).orElse(""));
    }

    public Connection connect() throws SQLException {
        return requireNonNull(new org.postgresql.Driver().connect(url, properties()));
    }

    /** Driver settings; any of them in the URL wins. */
    public Properties properties() {
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "user", user,
                "password", password,
                "ApplicationName", "sentin8-cron",
                "connectTimeout", "5",
                "socketTimeout", "30",
                "tcpKeepAlive", "true",
                "reWriteBatchedInserts", "true",
                "prepareThreshold", "2",
                "stringtype", "unspecified", // lets JSON and null ids bind
                "logServerErrorDetail", "false")); // the detail would quote payloads
        return properties;
    }

    @Override
    public String toString() {
        return user;
    }
}
