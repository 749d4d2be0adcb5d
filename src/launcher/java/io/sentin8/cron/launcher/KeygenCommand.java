package io.sentin8.cron.launcher;

import io.sentin8.cron.identity.KeySet;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.settings.SigningSettings;
import io.sentin8.cron.settings.StartupRefusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "keygen", description = "Writes the private key set for CRON_SIGNING_KEY_FILE, or changes its keys.")
final class KeygenCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "The key set. Default: CRON_SIGNING_KEY_FILE.")
    @Nullable
    Path given;

    @Option(names = "--rotate", description = "Adds a key, which signs from now on.")
    boolean rotate;

    @Option(
            names = "--retire",
            paramLabel = "KID",
            description = "Removes a key, and so ends the tokens that it signed.")
    @Nullable
    String retire;

    @Override
    public Integer call() {
        Path file = (given != null
                        ? given
                        : Path.of(Main.ENVIRONMENT.required(
                                SigningSettings.FILE, "the key set's file, unless you name one")))
                .toAbsolutePath();
        boolean changing = rotate || retire != null;
        if (Files.exists(file) != changing) {
            throw new StartupRefusal(
                    changing
                            ? "There is no key set at " + file
                            : file + " exists, and is left as it is; --rotate adds a key to it");
        }
        try {
            KeySet keys = changing ? changed(read(file)) : KeySet.generate();
            write(changing ? file.toRealPath() : file, keys);
            List<String> ids = keys.ids();
            ids.forEach(id ->
                    System.out.println(id + (id.equals(ids.get(ids.size() - 1)) ? " signs" : " still verifies")));
            return 0;
        } catch (IOException failure) {
            throw new StartupRefusal("Cannot use " + file + ": " + failure, failure);
        }
    }

    private static KeySet read(Path file) throws IOException {
        try {
            return KeySet.parse(Files.readString(file));
        } catch (InvalidValue other) {
            throw new StartupRefusal(file + " " + other.getMessage(), other);
        }
    }

    private KeySet changed(KeySet old) {
        KeySet keys = rotate ? old.rotated() : old;
        return retire == null ? keys : keys.without(retire.strip());
    }

    /** A running node sees the whole file or the old one, and may read it if it could before. A new one is for its owner alone. */
    private static void write(Path file, KeySet keys) throws IOException {
        Path draft = Files.createTempFile(file.getParent(), "keys", ".tmp");
        try {
            Files.writeString(draft, keys.privateJson() + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            if (Files.exists(file)) {
                PosixFileAttributes old = Files.readAttributes(file, PosixFileAttributes.class);
                PosixFileAttributeView attributes = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
                attributes.setOwner(old.owner());
                attributes.setGroup(old.group());
                attributes.setPermissions(old.permissions());
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
