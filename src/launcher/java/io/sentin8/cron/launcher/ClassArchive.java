package io.sentin8.cron.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's archive of the server's classes, parsed and verified. A start without one lists the classes that it loads,
 * and another process then writes the archive for the next start.
 *
 * <p>The archive's name is a checksum of its content, the JDK and the class path. The JVM would crash on a damaged
 * archive, and would ignore a stale one for ever.
 */
final class ClassArchive implements AutoCloseable {
    private static final int LONGEST_WRITE_SECONDS = 120;

    private final Path folder;
    private final String origin;
    private final @Nullable Path archive;
    private CompletableFuture<?> written = CompletableFuture.completedFuture(null);

    /** Empties the folder, unless it has a sound archive for this class path. */
    ClassArchive(Path folder, List<Path> classPath) throws IOException {
        this.folder = Files.createDirectories(folder);
        origin = describe(classPath);
        archive = findSound();
        if (archive == null) {
            PathUtils.cleanDirectory(folder);
        }
    }

    private static String describe(List<Path> classPath) {
        return System.getProperty("java.home")
                + System.getProperty("java.vm.version")
                + classPath.stream()
                        .map(Path::toFile)
                        .map(jar -> jar + " " + jar.length() + " " + jar.lastModified())
                        .toList();
    }

    private @Nullable Path findSound() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (file.toString().endsWith(".jsa") && file.equals(nameFor(file))) {
                    return file;
                }
            }
            return null;
        }
    }

    private Path nameFor(Path content) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(origin.getBytes(UTF_8));
        try (FileChannel file = FileChannel.open(content)) {
            ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 18);
            while (file.read(buffer.clear()) >= 0) {
                checksum.update(buffer.flip());
            }
        }
        return folder.resolve(Long.toHexString(checksum.getValue()) + ".jsa");
    }

    /** For the node's JVM. */
    String option() {
        return archive == null ? "-XX:DumpLoadedClassList=" + loaded() : "-XX:SharedArchiveFile=" + archive;
    }

    private Path loaded() {
        return folder.resolve("loaded.txt");
    }

    /** Call it once the node answers, with the JVM and class path that the node has. A failure only costs speed. */
    synchronized void writeIfMissing(List<String> java) {
        if (archive == null) {
            try {
                written = write(java).exceptionally(ClassArchive::report);
            } catch (IOException failure) {
                report(failure);
            }
        }
    }

    private CompletableFuture<Void> write(List<String> java) throws IOException {
        // The node is still adding to its list, so the last line may be cut short.
        String loaded = Files.readString(loaded());
        // Newer JDKs also list the WAR's classes, each with its source, and then fail to archive them.
        Path list = Files.write(
                folder.resolve("list.txt"),
                loaded.substring(0, loaded.lastIndexOf('\n') + 1)
                        .lines()
                        .filter(line -> !line.contains(" source: "))
                        .toList());
        // The writer of a launcher that was killed may still be at work, on a draft of its own.
        Path draft = Files.createTempFile(folder, "draft", ".tmp");
        // Ctrl-C reaches every process of the terminal, and this one should finish.
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh"));
        command.addAll(java);
        command.addAll(List.of("-Xshare:dump", "-XX:SharedClassListFile=" + list, "-XX:SharedArchiveFile=" + draft));
        Process writer = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log().toFile())
                .start();
        return writer.onExit()
                .completeOnTimeout(writer, LONGEST_WRITE_SECONDS, TimeUnit.SECONDS)
                .thenRun(() -> publish(writer, draft));
    }

    private void publish(Process writer, Path draft) {
        try {
            if (writer.destroyForcibly().onExit().join().exitValue() != 0) {
                throw new IOException("the cause is in " + log());
            }
            Files.move(draft, nameFor(draft));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Path log() {
        return folder.resolve("log");
    }

    private static @Nullable Void report(Throwable failure) {
        System.err.println("sentin8-cron: the next start will be no faster: " + failure.getMessage());
        return null;
    }

    @Override
    public synchronized void close() {
        if (!written.isDone()) {
            System.err.println("Finishing the cache that makes the next start faster. This happens once.");
        }
        written.join();
    }
}
