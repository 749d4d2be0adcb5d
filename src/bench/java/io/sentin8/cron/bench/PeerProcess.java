package io.sentin8.cron.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sentin8.cron.json.Json;
import io.sentin8.cron.settings.DatabaseLogin;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;

/** A peer in a JVM of its own, with the product's heap and collector, told what to do one line at a time. */
final class PeerProcess implements Contender, AutoCloseable {
    private final Peer.Kind kind;
    private final Database database;
    private final Process process;
    private final BufferedReader answers;

    PeerProcess(Peer.Kind kind, Database database, String receiverUrl) throws IOException {
        this.database = database;
        this.kind = kind;
        process = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-Xms256m",
                        "-Xmx512m",
                        "-XX:+UseParallelGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Peer.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        answers = process.inputReader(UTF_8);
        DatabaseLogin login = database.owner;
        tell(Json.text(List.of(kind.name(), login.url(), login.user(), login.password(), receiverUrl)));
    }

    private void tell(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
            requireNonNull(answers.readLine(), "The peer has died");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public String name() {
        return kind.title;
    }

    @Override
    public ProcessHandle node() {
        return process.toHandle();
    }

    @Override
    public Database database() {
        return database;
    }

    @Override
    public Instant firstDue(Load load, Instant earliest) {
        return earliest;
    }

    @Override
    public void register(Load load) {
        tell(Json.text(load));
    }

    @Override
    public boolean hasRecorded(Load load) {
        return !database.isTrue(kind.unrecorded.formatted(load.lastDue().toEpochMilli()));
    }

    @Override
    public void rest(Load load) {
        tell("");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
