package io.sentin8.cron.launcher;

import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.StartupRefusal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/** Where {@code local} keeps its database and secrets. Only their owner can read the files. */
public record DataFolder(Path path) {
    private static final SecureRandom RANDOM = new SecureRandom();

    static DataFolder from(SettingSource source) {
        return new DataFolder(source.text("CRON_DATA_DIR")
                .map(Path::of)
                .orElseGet(() -> Path.of(System.getProperty("user.home"), ".sentin8-cron"))
                .toAbsolutePath());
    }

    /** Makes the folder, and keeps other instances out of it for as long as the answer is open. */
    public FileChannel claim() {
        try {
            Files.createDirectories(path);
            FileChannel lock = FileChannel.open(file("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw new StartupRefusal(
                        "Another 'sentin8-cron local' is using " + path + "; stop it, or set CRON_DATA_DIR");
            }
            return lock;
        } catch (IOException failure) {
            throw new StartupRefusal("CRON_DATA_DIR must be a folder that this user can write to: " + failure, failure);
        }
    }

    Path file(String name) {
        return path.resolve(name);
    }

    Optional<String> read(String name) throws IOException {
        return Files.exists(file(name))
                ? Optional.of(Files.readString(file(name)).strip())
                : Optional.empty();
    }

    /** A reader sees the whole file or none. */
    void write(String name, String content) throws IOException {
        Path draft = Files.createTempFile(path, name, ".tmp");
        Files.writeString(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, file(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /** A random secret, made at the first use of its name. */
    String secret(String name) throws IOException {
        if (!Files.exists(file(name))) {
            byte[] bytes = new byte[24];
            RANDOM.nextBytes(bytes);
            write(name, HexFormat.of().formatHex(bytes));
        }
        return read(name).orElseThrow();
    }
}
