package io.sentin8.cron.settings;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Whose certificates are trusted, of owners and of the issuer: the Java runtime's authorities, and any private ones. */
public final class Authorities {
    private static final String FILE = "CRON_CA_FILE";

    private Authorities() {}

    public static SSLContext from(SettingSource source) {
        try {
            List<Certificate> trusted = new ArrayList<>(List.of(trusting(null).getAcceptedIssuers()));
            source.text(FILE).map(Authorities::read).ifPresent(trusted::addAll);
            return trustingOnly(trusted);
        } catch (GeneralSecurityException | IOException failure) {
            throw new StartupRefusal("Cannot set up TLS: " + failure, failure);
        }
    }

    public static SSLContext trustingOnly(List<Certificate> certificates) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (Certificate certificate : certificates) {
            store.setCertificateEntry(String.valueOf(store.size()), certificate);
        }
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, new TrustManager[] {trusting(store)}, null);
        return context;
    }

    private static X509TrustManager trusting(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    private static List<Certificate> read(String file) {
        try (InputStream pem = Files.newInputStream(Path.of(file))) {
            List<Certificate> certificates =
                    List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(pem));
            if (certificates.isEmpty()) {
                throw new IOException("it is empty");
            }
            return certificates;
        } catch (GeneralSecurityException | IOException unreadable) {
            throw new StartupRefusal(FILE + " must name a file of PEM certificates: " + unreadable, unreadable);
        }
    }
}
