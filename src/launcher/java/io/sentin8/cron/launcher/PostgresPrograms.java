package io.sentin8.cron.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.security.auth.module.UnixSystem;
import io.sentin8.cron.settings.StartupRefusal;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's programs: the machine's own if it has version 15 or later, and otherwise a bundled build. */
final class PostgresPrograms implements AutoCloseable {
    /** PostgreSQL refuses to run as root, so there it runs as this user, "nobody". */
    private static final int NOBODY = 65_534;

    private static final boolean ROOT = new UnixSystem().getUid() == 0;
    private static final int OLDEST = 15;
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

    record Output(int status, String text) {}

    private final Path bin;
    private final @Nullable TemporaryFolder unpacked;

    private PostgresPrograms(Path bin, @Nullable TemporaryFolder unpacked) {
        this.bin = bin;
        this.unpacked = unpacked;
    }

    /** Existing data needs the major version that wrote it. */
    static PostgresPrograms find(Optional<Integer> dataVersion) throws IOException {
        Predicate<PostgresPrograms> fits = programs -> {
            int version = programs.majorVersion();
            return dataVersion.map(needed -> needed == version).orElse(version >= OLDEST);
        };
        Optional<PostgresPrograms> installed = candidates()
                .map(bin -> new PostgresPrograms(bin, null))
                .filter(fits)
                .findFirst();
        if (installed.isPresent()) {
            return installed.get();
        }
        TemporaryFolder folder = unpackBundled();
        PostgresPrograms bundled = new PostgresPrograms(folder.path().resolve("bin"), folder);
        if (!fits.test(bundled)) {
            bundled.close();
            throw new StartupRefusal("Found no PostgreSQL "
                    + dataVersion
                            .map(version -> version + ", which the data folder needs")
                            .orElse("that runs here") + "; install it, and put its bin folder on the PATH");
        }
        return bundled;
    }

    private static Stream<Path> candidates() {
        File[] debian = requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Stream.concat(
                        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                                .map(Path::of),
                        Stream.of(debian)
                                .sorted(Comparator.reverseOrder())
                                .map(version -> version.toPath().resolve("bin")))
                .map(Path::toAbsolutePath)
                .filter(bin -> Files.isExecutable(bin.resolve("initdb")));
    }

    private int majorVersion() {
        Matcher version = VERSION.matcher(
                run(Path.of("/"), List.of(program("postgres"), "--version")).text());
        return version.find() ? Integer.parseInt(version.group(1)) : 0;
    }

    private static TemporaryFolder unpackBundled() throws IOException {
        String platform = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
        InputStream archive = Stream.of("x86_64", "arm_64")
                .map(processor ->
                        PostgresPrograms.class.getResourceAsStream("/postgres-" + platform + "-" + processor + ".txz"))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() ->
                        new StartupRefusal("Install PostgreSQL 15 or later: this build has none for " + platform));
        TemporaryFolder unpacked = new TemporaryFolder("sentin8-cron-postgres-");
        Path folder = unpacked.path();
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        try (TarArchiveInputStream tar = new TarArchiveInputStream(new XZCompressorInputStream(archive))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = entry.resolveIn(folder);
                Files.createDirectories(entry.isDirectory() ? file : file.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else {
                    if (entry.isFile()) {
                        Files.copy(tar, file);
                    }
                    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
                }
            }
        }
        return unpacked;
    }

    /** Lets the user that PostgreSQL runs as own a file. */
    static void handOver(Path file) throws IOException {
        if (ROOT) {
            Files.setAttribute(file, "unix:uid", NOBODY);
        }
    }

    /** The name by which the programs reach a folder given to {@link #run}. */
    static String nameOf(Path folder) {
        return ROOT ? "/proc/self/fd/9" : folder.toString();
    }

    String program(String name) {
        return bin.resolve(name).toString();
    }

    /** As root, the folder is opened before the change of user, since "nobody" may not pass through its parents. */
    Output run(Path folder, List<String> command) {
        List<String> line = new ArrayList<>(command);
        if (ROOT) {
            String asNobody =
                    "exec 9<\"$0\"; exec setpriv --reuid=%1$d --regid=%1$d --clear-groups \"$@\"".formatted(NOBODY);
            line.addAll(0, List.of("/bin/sh", "-c", asNobody, folder.toString()));
        }
        ProcessBuilder builder =
                new ProcessBuilder(line).directory(new File("/")).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.matches("PG.*|CRON_.*"));
        builder.environment().put("LC_ALL", "C");
        try {
            Process process = builder.start();
            String text = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Output(process.onExit().join().exitValue(), text.strip());
        } catch (IOException failure) {
            return new Output(-1, failure.toString());
        }
    }

    @Override
    public void close() throws IOException {
        if (unpacked != null) {
            unpacked.close();
        }
    }
}
