package io.sentin8.cron.launcher;

import com.nimbusds.jose.jwk.JWKSet;
import io.sentin8.cron.settings.TrustedKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;

/**
 * Keeps the issuer's keys in a file for the server. Payara would fetch them inside requests, without a timeout or a
 * private authority, and refuse every token while the issuer is away.
 */
final class KeyMirror implements AutoCloseable {
    private static final String FILE = "issuer-keys.json";

    private final TrustedKeys keys;
    private final DataFolder folder;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("keys", true));
    private String written = "";

    @SuppressWarnings("FutureReturnValueIgnored") // runs until the timer is shut down
    KeyMirror(TrustedKeys keys, Path folder) {
        this.keys = keys;
        this.folder = new DataFolder(folder);
        copy();
        timer.scheduleWithFixedDelay(this::copy, 1, 1, TimeUnit.SECONDS);
    }

    String location() {
        return folder.file(FILE).toUri().toString();
    }

    private void copy() {
        String current = new JWKSet(keys.current()).toString();
        try {
            if (!current.equals(written)) {
                folder.write(FILE, current);
                written = current;
            }
        } catch (IOException failure) {
            System.err.println("sentin8-cron: cannot keep the issuer's keys: " + failure);
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
