package io.sentin8.cron.launcher;

import io.sentin8.cron.settings.Authorities;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.StartupRefusal;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/** The key and certificates with which a node speaks TLS. */
public record ServerKey(KeyStore.PrivateKeyEntry entry) {
    private static final String FILE = "CRON_TLS_KEYSTORE";
    private static final String PASSWORD = "CRON_TLS_KEYSTORE_PASSWORD";

    /** What Payara expects. The copy is guarded by its folder, and the real password stays off the command line. */
    private static final String SERVER_ALIAS = "s1as";

    private static final KeyStore.PasswordProtection SERVER_PASSWORD =
            new KeyStore.PasswordProtection("changeit".toCharArray());

    static @Nullable ServerKey from(SettingSource source) {
        source.needs(PASSWORD, FILE);
        return source.text(FILE)
                .map(file -> read(file, source.secret(PASSWORD).orElse("").toCharArray()))
                .orElse(null);
    }

    private static ServerKey read(String file, char[] password) {
        try {
            KeyStore store = KeyStore.getInstance(new File(file), password);
            for (String alias : Collections.list(store.aliases())) {
                if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
                    return new ServerKey((KeyStore.PrivateKeyEntry)
                            store.getEntry(alias, new KeyStore.PasswordProtection(password)));
                }
            }
            throw new StartupRefusal(FILE + " holds no private key");
        } catch (GeneralSecurityException | IOException | IllegalArgumentException unreadable) {
            throw new StartupRefusal(
                    FILE + " must name a PKCS #12 file that " + PASSWORD + " opens: " + unreadable.getMessage(),
                    unreadable);
        }
    }

    Path copyTo(Path folder) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setEntry(SERVER_ALIAS, entry, SERVER_PASSWORD);
        Path file = Files.createTempFile(folder, "key", ".p12");
        try (OutputStream out = Files.newOutputStream(file)) {
            store.store(out, SERVER_PASSWORD.getPassword());
        }
        return file;
    }

    /** The launcher reaches its node by address, so it knows it by this very certificate rather than by name. */
    void pin(HttpsURLConnection connection) throws IOException, GeneralSecurityException {
        connection.setSSLSocketFactory(
                Authorities.trustingOnly(List.of(entry.getCertificate())).getSocketFactory());
        connection.setHostnameVerifier((host, session) -> {
            try {
                return session.getPeerCertificates()[0].equals(entry.getCertificate());
            } catch (SSLPeerUnverifiedException none) {
                return false;
            }
        });
    }
}
