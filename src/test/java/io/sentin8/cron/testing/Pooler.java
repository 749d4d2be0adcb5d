package io.sentin8.cron.testing;

import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.settings.DatabaseLogin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** The real PgBouncer, in transaction mode, before the tests' database. */
public final class Pooler {
    private static final String SETTINGS = """
            [databases]
            cron = host=127.0.0.1 port=%d
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            pool_mode = transaction
            default_pool_size = %d
            auth_type = scram-sha-256
            auth_file = users
            ignore_startup_parameters = extra_float_digits
            """;

    private Pooler() {}

    /** Answers the service's login through it. */
    public static DatabaseLogin start(Programs programs, int sessions) throws IOException {
        DatabaseLogin direct = TestDatabase.SERVICE;
        int port = Listener.freePort(0);
        Files.writeString(
                programs.folder().resolve("users"), "\"%s\" \"%s\"\n".formatted(direct.user(), direct.password()));
        Files.writeString(
                programs.folder().resolve("pooler.ini"), SETTINGS.formatted(TestDatabase.port(direct), port, sessions));
        Files.setPosixFilePermissions(programs.folder(), PosixFilePermissions.fromString("rwxr-xr-x"));
        String asWhom = System.getProperty("user.name").equals("root") ? "--user=nobody" : "--verbose";
        programs.start(Map.of(), Programs.installed("pgbouncer"), asWhom, "pooler.ini")
                .prints("process up");
        return TestDatabase.service("jdbc:postgresql://127.0.0.1:" + port + "/cron?prepareThreshold=0");
    }
}
