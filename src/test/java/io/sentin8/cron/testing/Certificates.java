package io.sentin8.cron.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.settings.Authorities;
import io.sentin8.cron.settings.SettingSource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A private authority, and a certificate of its for 127.0.0.1 and owner.test, made by the JDK's keytool. */
public final class Certificates {
    public static final String PASSWORD = "only for tests";
    public static final Path AUTHORITY = TestDatabase.FOLDER.path().resolve("authority.pem");
    public static final Path KEYSTORE = TestDatabase.FOLDER.path().resolve("server.p12");

    /** The key and its certificate, for servers that read PEM. */
    public static final Path KEY_AND_CERTIFICATE = TestDatabase.FOLDER.path().resolve("server.pem");

    /** Presents the certificate. */
    public static final SSLContext SERVER;

    /** Trusts the authority. */
    public static final SSLContext CLIENT;

    static {
        try {
            generate("-alias", "authority", "-dname", "CN=Test authority", "-ext", "bc:c");
            generate(
                    "-alias",
                    "server",
                    "-dname",
                    "CN=Test server",
                    "-signer",
                    "authority",
                    "-ext",
                    "san=ip:127.0.0.1,dns:owner.test");
            KeyStore store = KeyStore.getInstance(KEYSTORE.toFile(), PASSWORD.toCharArray());
            Files.writeString(
                    AUTHORITY,
                    pem("CERTIFICATE", store.getCertificate("authority").getEncoded()));
            Files.writeString(
                    KEY_AND_CERTIFICATE,
                    pem(
                                    "PRIVATE KEY",
                                    store.getKey("server", PASSWORD.toCharArray())
                                            .getEncoded())
                            + pem("CERTIFICATE", store.getCertificate("server").getEncoded()));
            store.deleteEntry("authority");
            try (OutputStream out = Files.newOutputStream(KEYSTORE)) {
                store.store(out, PASSWORD.toCharArray());
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, PASSWORD.toCharArray());
            SERVER = SSLContext.getInstance("TLS");
            SERVER.init(keys.getKeyManagers(), null, null);
            CLIENT = Authorities.from(new SettingSource(Map.of("CRON_CA_FILE", AUTHORITY.toString())::get));
        } catch (IOException | GeneralSecurityException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private Certificates() {}

    private static void generate(String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Programs.jdk("keytool"),
                "-J-XX:TieredStopAtLevel=1",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-keystore",
                KEYSTORE.toString(),
                "-storepass",
                PASSWORD));
        command.addAll(List.of(options));
        assertThat(new ProcessBuilder(command).start().onExit().join().exitValue())
                .isZero();
    }

    private static String pem(String kind, byte[] content) {
        return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(kind, Base64.getMimeEncoder().encodeToString(content));
    }
}
