package io.sentin8.cron.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * A temporary folder that lasts for as long as it is used. systemd deletes what is ten days old in {@code /tmp}, unless
 * its folder has a BSD lock. Java cannot take one, so {@code flock} holds it until this process ends, however it ends.
 */
final class TemporaryFolder implements AutoCloseable {
    private final Path path;
    private final @Nullable Process lock;

    TemporaryFolder(String prefix) throws IOException {
        path = Files.createTempDirectory(prefix);
        lock = lock(path);
    }

    private static @Nullable Process lock(Path folder) {
        try {
            return new ProcessBuilder("flock", "-s", folder.toString(), "cat").start();
        } catch (IOException noFlock) {
            return null; // as on macOS, which has no systemd either
        }
    }

    Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.getOutputStream().close();
        }
        if (Files.exists(path)) {
            PathUtils.deleteDirectory(path);
        }
    }
}
